import { BlockList, isIP } from "node:net";
import { rootCertificates, type ConnectionOptions } from "node:tls";

export interface Endpoint {
  host: string;
  port: number;
}

/** One of the provider's servers. */
export interface Upstream extends Endpoint {
  /** `offered` uses STARTTLS if the server has it. That and `none` are for loopback only. */
  tls: "implicit" | "starttls" | "offered" | "none";
  /** One more root to trust, as PEM. */
  ca?: string;
}

/** Where agents connect. */
export interface Listener extends Endpoint {
  /** TLS from the first byte (RFC 8314); otherwise STARTTLS is offered. */
  implicitTls: boolean;
}

/** What the listeners present, as PEM. */
export interface Identity {
  key: string;
  cert: string;
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8, "ipv4");
LOOPBACK.addAddress("::1", "ipv6");

export function isLoopback(host: string): boolean {
  const family = isIP(host);
  return family === 0 ? host.toLowerCase() === "localhost" : LOOPBACK.check(host, family === 4 ? "ipv4" : "ipv6");
}

export function formatEndpoint({ host, port }: Endpoint): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

/** TLS towards a provider. Its certificate is always checked, whatever the environment says. */
export function upstreamTls({ host, ca }: Upstream): ConnectionOptions {
  return {
    host,
    rejectUnauthorized: true,
    minVersion: "TLSv1.2",
    ...(isIP(host) === 0 && { servername: host }), // RFC 6066 §3: no addresses in SNI
    ...(ca !== undefined && { ca: [...rootCertificates, ca] }),
  };
}
