package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameScreenshot;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.Screenshot;
import dev.espalier.inspector.internal.client.WorldClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "screenshot",
        customSynopsis = "espalier screenshot TARGET FILE.png [--force] [--world NAME]",
        description = {"Saves the current frame of a libGDX game.", TargetCommand.TARGET_HELP})
final class ScreenshotCommand extends TargetCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(names = "--force", description = "Replace the output even if it is a file of another kind.")
    boolean force;

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() throws IOException {
        Path file = path(operands("FILE.png").get(0));
        if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw usageError("a screenshot is a PNG image, so its name must end in .png: " + file);
        }
        new OutputFileGuard(file, force).check(OutputFileGuard.Kind.IMAGE, List.of());
        try (WorldClient client = connect()) {
            Screenshot frame = client.call(new GameScreenshot()).join();
            ArchiveFiles.write(file, frame.data());
            out().println("Saved " + frame.width() + " x " + frame.height() + " pixels to " + file);
        }
        return ExitCode.OK;
    }
}
