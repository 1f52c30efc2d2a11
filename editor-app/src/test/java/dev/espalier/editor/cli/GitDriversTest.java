package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitDriversTest {
    private static final String LEVEL = "levels/it's one.scene.json";

    @TempDir
    Path scratch;

    private static GitRepository.Step level(GitRepository repository, String first, String last) {
        return () -> repository.scene(
                LEVEL,
                "{'id': 'a', 'x': %s},\n{'id': 'm'},\n{'id': 'n'},\n{'id': 'b', 'x': %s}".formatted(first, last));
    }

    private static void diverge(GitRepository repository, String ourLast, String theirLast) throws Exception {
        level(repository, "1", "1").run();
        repository.diverge(level(repository, "5", ourLast), level(repository, "1", theirLast));
    }

    private static void assertMergesAsText(GitRepository repository) throws Exception {
        assertThat(repository.git("diff", "main", "other").succeeds().out()).contains("+{\"id\": \"b\", \"x\": 909");
        assertThat(repository.git("merge", "other").code()).isOne();
        assertThat(Files.readString(repository.folder().resolve(LEVEL)))
                .containsSubsequence("\"x\": 5", "<<<<<<< ours", "808", "=======", "909", ">>>>>>> theirs");
    }

    @Test
    void withoutEspalierGitMergesAndDiffsAsText() throws Exception {
        GitRepository repository = GitRepository.withDrivers(scratch, "'/moved away/espalier'");
        diverge(repository, "808", "909");
        assertMergesAsText(repository);
        espalier("resolve", repository.folder().resolve(LEVEL), "--theirs").succeeds();
        assertThat(Files.readString(repository.folder().resolve(LEVEL))).contains("\"x\": 5", "909");
    }

    @Test
    void withoutEspalierAPackIsNotLeftAsOurSideAlone() throws Exception {
        GitRepository repository = GitRepository.withDrivers(scratch, "'/moved away/espalier'");
        Path pack = repository.folder().resolve("save.pack");
        Function<Integer, GitRepository.Step> save = x -> () -> espalier(
                        "convert", repository.scene("../" + x + ".scene.json", "{'id': 'a', 'x': " + x + "}"), pack)
                .succeeds();
        save.apply(1).run();
        repository.diverge(save.apply(2), save.apply(3));
        assertThat(repository.git("merge", "other").code()).isOne();
        espalier("validate", pack).fails(1, "save.pack");
        repository.git("checkout", "--theirs", "save.pack").succeeds();
        espalier("diff", pack, scratch.resolve("3.scene.json")).succeeds();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUnreadableVersionIsMergedAsText(boolean bareDriver) throws Exception {
        GitRepository repository = GitRepository.withDrivers(scratch, GitRepository.ESPALIER);
        if (bareDriver) {
            useBareDrivers(repository, GitRepository.ESPALIER);
        }
        diverge(repository, "808", "909,,");
        assertMergesAsText(repository);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theLauncherFallsBackForDriversThatHaveNoFallback() throws Exception {
        String launcher =
                "JAVA_HOME=/gone sh '" + Path.of("src/main/app/bin/espalier").toAbsolutePath() + "'";
        GitRepository repository = GitRepository.withDrivers(scratch, launcher);
        useBareDrivers(repository, launcher);
        diverge(repository, "808", "909");
        assertMergesAsText(repository);
    }

    /** As release 0.1.0 installed them. */
    private static void useBareDrivers(GitRepository repository, String command) throws Exception {
        repository
                .git("config", "merge.espalier.driver", command + " merge --name=%P -- %O %A %B")
                .succeeds();
        repository
                .git("config", "diff.espalier.command", command + " diff --git --")
                .succeeds();
    }

    @Test
    void aChangeToAPrefabConflictsWithAnOverrideInAnotherFile() throws Exception {
        GitRepository repository = GitRepository.withDrivers(scratch, GitRepository.ESPALIER);
        repository.scene("guard.scene.json", "{'id': 'guard'}, {'id': 'spear', 'parent': 'guard'}");
        Path level = repository.scene(LEVEL, "{'id': 'i', 'prefab': '../guard.scene.json'}");
        repository.diverge(
                () -> repository.scene("guard.scene.json", "{'id': 'guard'}"),
                () -> repository.scene(
                        LEVEL,
                        "{'id': 'i', 'prefab': '../guard.scene.json', 'overrides': {'spear': {'name': 'Pike'}}}"));

        Run merge = repository.git("merge", "other");
        assertThat(merge.code()).isOne();
        assertThat(merge.err()).contains("[spear] name set, but ours has a prefab without the part \"spear\"");
        assertThat(repository.git("status", "--porcelain").out()).startsWith("UU ");
        espalier("resolve", level, "--ours").succeeds();
        espalier("validate", level).succeeds();
        repository.git("merge", "--abort").succeeds();
        assertThat(repository.git("status", "--porcelain").out()).isEmpty();
    }

    @Test
    void aRebaseSeesThePrefabOfTheCommitThatItPicks() throws Exception {
        GitRepository repository = GitRepository.withDrivers(scratch, GitRepository.ESPALIER);
        repository.scene("guard.scene.json", "{'id': 'guard'}, {'id': 'spear', 'parent': 'guard'}");
        String instance = "{'id': 'i', 'prefab': '../guard.scene.json'";
        Path level = repository.scene(LEVEL, instance + "}");
        repository.diverge(
                () -> {
                    repository.scene(
                            "guard.scene.json",
                            "{'id': 'guard'}, {'id': 'spear', 'parent': 'guard'}, {'id': 'hat', 'parent': 'guard'}");
                    repository.scene(LEVEL, instance + ", 'overrides': {'hat': {'name': 'Cap'}}}");
                },
                () -> repository.scene(LEVEL, "// unarmed\n" + instance + ", 'removed': ['spear']}"));
        repository.git("rebase", "other").succeeds();
        assertThat(Files.readString(level)).contains("Cap", "spear", "// unarmed");
        assertThat(repository.git("diff", "other~").succeeds().out()).contains("comment added: // unarmed");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void installingLeavesAHookAndWhatALinkPointsAtAlone() throws Exception {
        GitRepository repository = GitRepository.withDrivers(scratch, "espalier");
        Path hook = Files.writeString(repository.folder().resolve(".git/hooks/pre-merge-commit"), "make lint");
        assertThat(espalier("install-git", repository.folder()).succeeds().out())
                .contains("check-merge");
        assertThat(hook).hasContent("make lint");

        Path outside = Files.writeString(scratch.resolve("profile"), "mine");
        Files.delete(repository.folder().resolve(".gitattributes"));
        Files.createSymbolicLink(repository.folder().resolve(".gitattributes"), outside);
        espalier("install-git", repository.folder()).fails(1, "leads out of the project");
        assertThat(outside).hasContent("mine");
    }

    private static GitRepository.Step map(GitRepository repository, String cells, String object) {
        return () -> Files.writeString(repository.folder().resolve("cave.tmx"), """
                <map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8" nextobjectid="1">
                 <tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="4" columns="4">
                  <image source="a.png" width="32" height="8"/>
                 </tileset>
                 <layer id="1" name="Floor" width="3" height="1">
                  <data encoding="csv">
                %s
                </data>
                 </layer>
                 <objectgroup id="2" name="Things">%s
                 </objectgroup>
                </map>
                """.formatted(
                        cells, object.isEmpty() ? "" : "\n  <object id=\"1\" name=\"" + object + "\"/>"));
    }

    @Test
    void aMapIsDiffedAndMergedWithMarkersOnlyAroundItsConflicts() throws Exception {
        GitRepository repository = GitRepository.withDrivers(scratch, GitRepository.ESPALIER);
        Path file = repository.folder().resolve("cave.tmx");
        map(repository, "1,1,1", "").run();
        repository.diverge(map(repository, "2,2,1", "Rat"), map(repository, "3,1,3", "Bat"));

        assertThat(repository.git("diff", "main", "other").succeeds().out())
                .contains("Floor TileLayer 3 cells painted");
        assertThat(repository.git("merge", "other").code()).isOne();
        assertThat(file)
                .content()
                .containsOnlyOnce("<<<<<<<")
                .containsSubsequence(
                        "<<<<<<<",
                        "2,2,3",
                        "=======",
                        "3,2,3",
                        ">>>>>>>",
                        "id=\"1\" name=\"Rat",
                        "id=\"2\" name=\"Bat");
        espalier("resolve", file).fails(1, "1 conflict");
        espalier("resolve", file, "--theirs").succeeds();
        assertThat(file).content().contains("\n3,2,3\n", "Rat", "Bat").doesNotContain("<<<", "2,2,3");
    }
}
