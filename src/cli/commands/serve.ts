import type { Command } from "commander";
import type { CliContext } from "../context.ts";
import { examples } from "../options.ts";
import { databaseOption } from "../shared-options.ts";
import type { ServeFlags } from "./serve-run.ts";

export function registerServe(program: Command, context: CliContext): void {
  program
    .command("serve")
    .description("serve the API from the offline database, for other machines to scan against")
    .addOption(databaseOption())
    .option("--host <address>", "where to listen; any but loopback needs EXPLOIT_GATE_SERVE_TOKEN", "127.0.0.1")
    .option("--port <number>", "0 picks a free one", "8080")
    .option("--max-db-age <age>", "answer 503 once the database is older, such as 12h (default: 7d)")
    .option("--tags <dir>", "a folder of IP lists, each TAG.txt, for /v3/tags")
    .option("--public-url <url>", "where clients reach it, behind a proxy or load balancer")
    .addHelpText(
      "after",
      examples(
        ["exploit-gate db sync && exploit-gate serve", "Serve this machine"],
        ["EXPLOIT_GATE_API_URL=http://127.0.0.1:8080 exploit-gate scan", "Scan against it"],
      ),
    )
    .action(async (flags: ServeFlags) => (await import("./serve-run.ts")).runServe(flags, context));
}
