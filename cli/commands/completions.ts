import { Argument, type Command } from "commander";
import { completionScript, SHELLS } from "../terminal/completions.ts";
import { print } from "../output/print.ts";
import { examples } from "../terminal/program.ts";

const EXAMPLES = examples(
  "reprojury completions bash >> ~/.bashrc",
  "reprojury completions zsh >> ~/.zshrc",
  "reprojury completions fish > ~/.config/fish/completions/reprojury.fish",
);

export function register(program: Command): void {
  program.command("completions")
    .description("print a shell's completions")
    .addArgument(new Argument("<shell>").choices(SHELLS))
    .addHelpText("after", EXAMPLES)
    .action((shell: typeof SHELLS[number]) => print(completionScript(program, shell)));
}
