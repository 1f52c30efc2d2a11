package dev.espalier.editor.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        customSynopsis = "espalier inspect TARGET [--world NAME]",
        description = {"Opens the editor on a running world.", TargetCommand.TARGET_HELP})
final class InspectCommand extends TargetCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() {
        operands();
        DisplayCheck.open(() -> DisplayCheck.Editors.inspect(targetUrl(), null));
        return ExitCode.OK;
    }
}
