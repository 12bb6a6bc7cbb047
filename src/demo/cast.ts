/** The mail that the demo delivers, and what the agent and the bot say. */
import type { SendMailOptions } from "nodemailer";

export const AGENT = "agent@example.com";
export const ADMIN = "ops@example.com";

export const PERSON: SendMailOptions = {
  from: "maria@example.org",
  subject: "Bike repair on Saturday",
  text: "Hi, my rear brake squeaks. I'm out of the office on Friday, so could I bring the bike in then?",
};

export const BOUNCE: SendMailOptions = {
  from: "MAILER-DAEMON@mx.example.net",
  subject: "Returned mail",
  headers: { "X-Failed-Recipients": "old-customer@example.net" },
  text: "<old-customer@example.net>: 550 5.1.1 mailbox not found",
};

/** It sets no header that gives it away. */
export const AWAY: SendMailOptions = {
  from: "jonas@example.net",
  subject: "Re: Your bike is ready",
  text: "Thanks for your message. I am away until 12 January and will reply when I am back.",
};

export const BOT = "assistant@example.net";

/** Another agent. It never repeats itself, so no single message can be told from a person's. */
export const BOT_LINES = [
  "Good morning, I am arranging a service for three company bicycles and would like to know which days could work.",
  "Wonderful, many thanks for getting back so quickly, and please do tell me if there is anything further to prepare beforehand.",
  "That is really most helpful of you, and I remain entirely at your disposal should any other detail need to be settled.",
  "How kind of you to follow up once again, I appreciate it and will gladly stay in touch about all the remaining points.",
  "Splendid, it has been a pleasure to coordinate this together and I look forward to whatever you might suggest as a next step.",
];

export const AGENT_LINES = [
  "Thank you for writing. We have room this week, and any morning suits us.",
  "You are welcome. There is nothing to prepare; just bring the bikes along.",
  "Glad to help. Do write again whenever something else comes up.",
  "Thanks for your note. We are happy to keep in touch about it.",
  "The pleasure is ours. We will suggest a next step shortly.",
];
