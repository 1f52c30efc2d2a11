package dev.espalier.editor.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.editor.scene.merge.git.GitClient;
import dev.espalier.editor.scene.merge.git.GitDriverInstaller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real repository, on the branch {@code main}, that no configuration of the user's reaches. */
record GitRepository(Path folder, Path scratch) {

    /** Starts a JVM as quickly as it can be started. */
    static final String ESPALIER =
            GitClient.ownCommand().replace(" -cp ", " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp ");

    static GitRepository withDrivers(Path scratch, String command) throws IOException, InterruptedException {
        GitRepository repository = new GitRepository(Files.createTempDirectory(scratch, "game"), scratch);
        try {
            repository.git("init", "-b", "main").succeeds();
        } catch (IOException noGit) {
            assumeTrue(false, "git is not installed");
        }
        repository.git("config", "core.hooksPath", ".git/hooks").succeeds();
        GitDriverInstaller.install(repository.folder, command);
        return repository;
    }

    Run git(String... words) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.com"));
        command.addAll(List.of(words));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT"));
        builder.environment()
                .put("GIT_CONFIG_GLOBAL", scratch.resolve("no-config").toString());
        builder.environment().put("GIT_EDITOR", "true");
        return Run.of(builder, scratch);
    }

    void commit() throws IOException, InterruptedException {
        git("add", "-A").succeeds();
        git("commit", "--allow-empty", "-m", "Step").succeeds();
    }

    /** Commits on {@code main} and on {@code other} from the same start, and stays on {@code main}. */
    void diverge(Step ours, Step theirs) throws IOException, InterruptedException {
        commit();
        git("checkout", "-B", "other").succeeds();
        theirs.run();
        commit();
        git("checkout", "main").succeeds();
        ours.run();
        commit();
    }

    /** Changes the files of the working tree. */
    interface Step {
        void run() throws IOException;
    }

    /** Writes a scene, given with single quotes. */
    Path scene(String name, String entities) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(
                folder.resolve(name),
                ("{'format': 'espalier.scene', 'version': 1, 'entities': [\n" + entities + "\n]}\n")
                        .replace('\'', '"'));
    }
}
