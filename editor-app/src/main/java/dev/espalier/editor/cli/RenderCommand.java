package dev.espalier.editor.cli;

import dev.espalier.editor.panels.viewport.offscreen.DrawableLevel;
import dev.espalier.editor.panels.viewport.offscreen.LevelBands;
import dev.espalier.editor.panels.viewport.offscreen.PngPicture;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "render", description = "Draws a level as a PNG image. It needs no display.")
final class RenderCommand extends BaseCommand {
    @Parameters(paramLabel = "FILE", description = "A scene, a pack, a Tiled map or an LDtk project.")
    String file = "";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT.png",
            description = "The image to write.")
    String output = "";

    @Mixin
    PictureOptions options = new PictureOptions();

    @Override
    int run() throws IOException {
        try (DrawableLevel level = new DrawableLevel(path(file))) {
            PngPicture picture = options.write(
                    this, path(output), List.of(level), scale -> LevelBands.picture(level, level.area(), scale));
            out().println("Wrote " + picture.width() + " x " + picture.height() + " pixels to " + output);
        }
        return ExitCode.OK;
    }
}
