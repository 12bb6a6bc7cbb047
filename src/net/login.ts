/** An agent's own credentials. They go to the provider and stay in memory; nothing logs or stores them. */
export interface Login {
  user: string;
  /** A password, or an OAuth access token. */
  secret: string;
  mechanism: "password" | "xoauth2";
}
