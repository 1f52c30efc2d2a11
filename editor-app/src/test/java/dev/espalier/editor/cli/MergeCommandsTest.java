package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.reflect.internal.json.JsonValueReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeCommandsTest {
    @TempDir
    Path folder;

    private Path scene(String name, int hp, int max) throws IOException {
        return Files.writeString(folder.resolve(name), """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "r", "name": "Room 1"},
                  {"id": "g", "name": "Goblin", "parent": "r", "components": {"Health": {"hp": %d, "max": %d}}}
                ]}
                """.formatted(hp, max));
    }

    private Path pack(Path scene) {
        Path pack = folder.resolve(scene.getFileName() + ".pack");
        espalier("convert", scene, pack).succeeds();
        return pack;
    }

    @Test
    void diffComparesAnyTwoArchives() throws IOException {
        Path a = scene("a.json", 30, 50);
        Path b = pack(scene("b.json", 45, 50));
        assertThat(espalier("diff", a, pack(a)).succeeds().out()).isEmpty();
        Run text = espalier("diff", a, b);
        assertThat(text.code()).isOne();
        assertThat(text.out().lines()).containsExactly("/Room 1/Goblin Health.hp 30 -> 45");
        assertThat(JsonValueReader.parse(espalier("diff", a, b, "--json").out()))
                .isEqualTo(JsonValueReader.parse("""
                [{"change": "field", "entity": "g", "path": "/Room 1/Goblin", "component": "Health", "field": "hp",
                  "before": 30, "after": 45}]"""));
        espalier("diff", a).fails(2, "two files");
        espalier("diff", a, folder.resolve("none")).fails(1, "none");
        assertThat(espalier("diff", "--git", "x", "/dev/null", ".", ".", a, "0", "100644")
                        .succeeds()
                        .out())
                .contains("/Room 1/Goblin added");
    }

    @Test
    void mergeReplacesOursInItsOwnFormatUnlessAnInputIsBad() throws IOException {
        Path base = scene("base.json", 1, 1);
        Path ours = pack(scene("ours.json", 2, 1));
        byte[] before = Files.readAllBytes(ours);
        espalier("merge", base, ours, Files.writeString(folder.resolve("bad"), "{\n\"entities\": ["))
                .fails(1, "bad:2:");
        Path out = folder.resolve("out.scene.json");
        espalier("merge", base, ours, scene("theirs.json", 3, 1), "-o", out)
                .fails(1, "conflict 1: /Room 1/Goblin Health.hp differs (ours: 2; theirs: 3)");
        assertThat(ours).hasBinaryContent(before);
        espalier("validate", out).fails(1, "Goblin (g): merge conflict");
        espalier("fmt", "--check", out).succeeds();
        espalier("resolve", out, "--theirs", "--only", 2).fails(1, "has 1");
        espalier("resolve", out, "--theirs").succeeds();
        espalier("diff", out, folder.resolve("theirs.json")).succeeds();

        espalier("merge", base, ours, scene("theirs.json", 1, 2)).succeeds();
        assertThat(espalier("info", ours).out()).contains("pack");
        espalier("diff", ours, scene("both.json", 2, 2)).succeeds();
    }

    private Run git(String... words) throws Exception {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.com"));
        command.addAll(List.of(words));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.resolve("game").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment()
                .put("GIT_CONFIG_GLOBAL", folder.resolve("no-config").toString());
        return Run.of(builder, folder);
    }

    @Test
    void gitUsesTheDriversOnceTheyAreInstalled() throws Exception {
        Path game = Files.createDirectory(folder.resolve("game"));
        espalier("install-git", game.resolve("none")).fails(1, "not a folder");
        String name = "game/it's a level.scene.json";
        git("init", "-b", "main").succeeds();
        Path level = scene(name, 1, 1);
        git("add", ".").succeeds();
        git("commit", "-m", "Start").succeeds();
        git("checkout", "-b", "other").succeeds();
        scene(name, 1, 3);
        git("commit", "-am", "Max").succeeds();
        git("checkout", "main").succeeds();
        scene(name, 2, 1);
        git("commit", "-am", "Hp").succeeds();
        Path both = scene("both.json", 2, 3);

        // Plain git leaves markers, and its index still has the ancestor that lets the sides merge.
        assertThat(git("merge", "other").code()).isOne();
        espalier("validate", level).fails(1, "merge marker");
        espalier("resolve", level, "--ours").succeeds();
        espalier("diff", level, both).succeeds();
        git("reset", "--hard").succeeds();

        Path attributes = Files.writeString(game.resolve(".gitattributes"), "*.png binary");
        espalier("install-git", game).succeeds();
        espalier("install-git", game).succeeds();
        assertThat(Files.readAllLines(attributes)).hasSize(7).startsWith("*.png binary");
        git("-c", "core.autocrlf=true", "merge", "other", "-m", "Both").succeeds();
        espalier("fmt", "--check", level).succeeds();
        espalier("diff", level, both).succeeds();
        assertThat(git("diff", "HEAD~1").succeeds().out()).contains("/Room 1/Goblin Health.max 1 -> 3");
    }
}
