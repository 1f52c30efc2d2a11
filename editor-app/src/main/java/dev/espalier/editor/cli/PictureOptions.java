package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.panels.viewport.offscreen.DrawableLevel;
import dev.espalier.editor.panels.viewport.offscreen.PngPicture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that draw levels, and the writing of their picture. */
final class PictureOptions {
    @Option(
            names = "--scale",
            paramLabel = "N",
            description =
                    "Pixels to a world unit, such as 2 or 0.25. The default is 1, or pixelsPerUnit for a game's own types.")
    @Nullable
    Double scale;

    @Option(names = "--force", description = OutputFileGuard.FORCE_HELP)
    boolean force;

    boolean isGiven() {
        return scale != null || force;
    }

    PngPicture write(BaseCommand command, Path target, List<DrawableLevel> levels, DoubleFunction<PngPicture> drawing)
            throws IOException {
        if (scale != null && !(scale > 0 && Double.isFinite(scale))) {
            throw command.usageError("--scale must be a number above 0, not " + scale);
        }
        if (!target.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw command.usageError("the picture is a PNG image, so its name must end in .png: " + target);
        }
        List<Path> inputs = new ArrayList<>();
        for (DrawableLevel level : levels) {
            inputs.add(level.file());
            inputs.addAll(level.images());
        }
        new OutputFileGuard(target, force).check(OutputFileGuard.Kind.IMAGE, inputs);
        try {
            PngPicture picture = drawing.apply(
                    scale != null
                            ? scale
                            : levels.stream()
                                    .mapToDouble(DrawableLevel::pixelsPerUnit)
                                    .max()
                                    .orElse(1));
            ArchiveFiles.write(target, picture.bytes());
            return picture;
        } finally {
            command.warn(levels.stream()
                    .flatMap(level -> level.warnings().stream())
                    .distinct()
                    .toList());
        }
    }
}
