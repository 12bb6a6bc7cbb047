// The least that any proxy in Node can cost: it forwards bytes and looks at none. Arguments: the IMAP and SMTP ports.
import { once } from "node:events";
import { connect, createServer } from "node:net";

async function forward(port) {
  const server = createServer({ noDelay: true }, (agent) => {
    const provider = connect({ host: "127.0.0.1", port: Number(port), noDelay: true });
    for (const [from, to] of [
      [agent, provider],
      [provider, agent],
    ]) {
      from.on("error", () => to.destroy()).pipe(to);
    }
  });
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 1024 }), "listening");
  return server.address().port;
}

console.log(JSON.stringify({ ports: { imap: await forward(process.argv[2]), smtp: await forward(process.argv[3]) } }));
