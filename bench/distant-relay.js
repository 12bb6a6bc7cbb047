// An SMTP server that takes everything, and gives each answer 10 ms late as a nearby provider would.
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

const ANSWERS = { EHLO: "250-relay\r\n250 AUTH PLAIN", AUTH: "235 Welcome", DATA: "354 Go on", QUIT: "221 Bye" };

const server = createServer({ noDelay: true }, (socket) => {
  const say = (answer) => setTimeout(() => socket.write(`${answer}\r\n`), 10);
  let inMessage = false;
  say("220 relay");
  createInterface({ input: socket, crlfDelay: Infinity })
    .on("error", () => undefined)
    .on("line", (line) => {
      if (inMessage && line !== ".") return;
      inMessage = line === "DATA";
      say(ANSWERS[line.slice(0, 4)] ?? "250 Ok");
    });
  socket.on("error", () => undefined);
});
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(JSON.stringify({ ports: { smtp: server.address().port } }));
