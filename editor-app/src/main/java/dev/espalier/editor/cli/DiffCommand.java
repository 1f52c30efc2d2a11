package dev.espalier.editor.cli;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.panels.viewport.offscreen.DiffPicture;
import dev.espalier.editor.panels.viewport.offscreen.DrawableLevel;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.merge.CommentMerger;
import dev.espalier.editor.scene.merge.SceneDifference;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.git.GitClient;
import dev.espalier.editor.scene.merge.git.MergeSceneFiles;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        customSynopsis = {
            "espalier diff A B [--json] [--image OUT.png [--scale N] [--force]]",
            "   or: espalier diff --git ARGUMENTS"
        },
        description = "Lists how two scenes, packs or maps differ, by entity and field. Exits 1 if they do.")
final class DiffCommand extends BaseCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "A B",
            hideParamSyntax = true,
            description = "The older file and the newer.")
    List<String> words = new ArrayList<>();

    @Option(names = "--json", description = "Print a JSON list.")
    boolean json;

    @Option(names = "--git", description = "Take the arguments that git gives a diff driver, and exit 0.")
    boolean git;

    @Option(
            names = "--image",
            paramLabel = "OUT.png",
            description = "Also draw A and B side by side, with the changes marked.")
    @Nullable
    String image;

    @Mixin
    PictureOptions picture = new PictureOptions();

    @Override
    int run() throws IOException, InterruptedException {
        if (image == null ? picture.isGiven() : git) {
            throw usageError(image == null ? "--scale and --force need --image" : "--image does not go with --git");
        }
        if (git) {
            forGit();
            return ExitCode.OK;
        }
        if (words.size() != 2) {
            throw usageError("diff takes two files, not " + words.size());
        }
        List<SceneDifference> found = MergeSceneFiles.compare(path(words.get(0)), path(words.get(1)));
        if (image != null) {
            draw(path(image), found);
        }
        print(found);
        if (!found.isEmpty()) {
            err().println("espalier: " + found.size() + (found.size() == 1 ? " difference" : " differences"));
        }
        return found.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void draw(Path target, List<SceneDifference> found) throws IOException {
        try (DrawableLevel before = new DrawableLevel(path(words.get(0)));
                DrawableLevel after = new DrawableLevel(path(words.get(1)))) {
            picture.write(this, target, List.of(before, after), scale -> DiffPicture.draw(before, after, found, scale));
        }
    }

    private void print(List<SceneDifference> found) {
        StringBuilder text = new StringBuilder();
        if (json) {
            text.append(Value.items(found.stream().map(SceneDifference::toValue).toList()))
                    .append(System.lineSeparator());
        } else {
            found.forEach(line -> text.append(line).append(System.lineSeparator()));
        }
        out().print(text);
        out().flush();
    }

    /** Git passes only a path for an unmerged file; otherwise each version's file, hash and mode, and any new path. */
    private void forGit() throws IOException, InterruptedException {
        if (!Set.of(1, 7, 8, 9).contains(words.size())) {
            throw usageError("--git takes git's arguments: PATH OLD-FILE OLD-HEX OLD-MODE NEW-FILE NEW-HEX NEW-MODE");
        }
        String name = words.get(0);
        PrintWriter heading = json ? err() : out();
        heading.println("diff --espalier a/" + name + " b/" + (words.size() > 7 ? words.get(7) : name));
        if (words.size() == 1) {
            heading.println("unmerged");
            return;
        }
        try {
            SceneTree before = version(words.get(1), "a/", name);
            SceneTree after = version(words.get(4), "b/", name);
            List<SceneDifference> found = Stream.concat(
                            MergeSceneFiles.compare(path(name), before, after).stream(),
                            CommentMerger.differences(before, after).stream())
                    .toList();
            print(found);
            if (found.isEmpty() && TiledMapFile.isNamedSo(path(name))) {
                // A map may hold what a scene does not.
                GitClient.diffAsText(words.get(1), words.get(4)).forEach(heading::println);
            }
        } catch (EcsException | UncheckedIOException e) {
            // Git would give up on all the other files too.
            heading.println("cannot be compared as a scene: " + Main.explain(e));
            GitClient.diffAsText(words.get(1), words.get(4)).forEach(heading::println);
        }
    }

    private SceneTree version(String file, String side, String name) {
        byte[] bytes = file.equals("/dev/null") ? new byte[0] : ArchiveFiles.read(path(file));
        URI home = CommandSupport.uri(path(name));
        if (bytes.length > 0 && TiledMapFile.isNamedSo(path(name))) {
            bytes = LevelImporter.read(path(name), bytes).archive();
        }
        return bytes.length == 0 ? SceneTree.EMPTY : SceneTreeReader.read(bytes, side + name, home, home);
    }
}
