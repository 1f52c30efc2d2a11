package dev.espalier.editor.cli;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SyncResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.game.reload.GameScenes;
import dev.espalier.editor.scene.prefabs.StampingPrefabReader;
import dev.espalier.editor.ui.tasks.FileWatcher;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sync",
        customSynopsis = "espalier sync TARGET FILE [--watch] [--world NAME]",
        description = {
            "Applies what changed in a scene since the game loaded it, to every instance, as one patch.",
            TargetCommand.TARGET_HELP
        })
final class SyncCommand extends TargetCommand {

    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(names = "--watch", description = "Do it again whenever the file changes, until the game ends.")
    boolean watch;

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() throws InterruptedException {
        Path file = path(operands("FILE").get(0));
        try (WorldClient client = connect()) {
            if (watch) {
                watch(client, file);
            } else {
                sync(client, file, ArchiveFiles.readWithPrefabs(file));
            }
        }
        return ExitCode.OK;
    }

    private static List<URI> scenes(WorldClient client, Path file) {
        List<URI> loaded = client.call(GameScenes.list()).join();
        List<URI> meant = GameScenes.matching(loaded, file);
        if (meant.isEmpty()) {
            throw new CommandFailedException("the game has not loaded " + file + "; "
                    + (loaded.isEmpty()
                            ? "it has no scene from a file"
                            : "it has " + loaded.stream().map(URI::toString).collect(Collectors.joining(", "))));
        }
        return meant;
    }

    private void sync(WorldClient client, Path file, byte[] bytes) {
        for (URI scene : scenes(client, file)) {
            SyncResult synced =
                    client.call(new WorldSync(scene.toString(), bytes)).join();
            synced.changes().forEach(out()::println);
            warn(synced.warnings());
            out().println(
                            synced.total() == 0
                                    ? "Nothing changed in " + file
                                    : "Applied " + synced.total() + (synced.total() == 1 ? " change" : " changes")
                                            + " from " + file + " to " + synced.instances()
                                            + (synced.instances() == 1 ? " instance" : " instances"));
        }
    }

    /** Reports a half-edited file, or a game at a breakpoint, once, and then keeps waiting. */
    private void watch(WorldClient client, Path file) throws InterruptedException {
        ArchiveFiles.read(file);
        scenes(client, file);
        err().println("Watching " + file + " until the game ends. Ctrl+C stops.");
        FileWatcher watcher = new FileWatcher();
        Set<FileStamp> stamps = new HashSet<>();
        byte[] sent = null;
        String problem = "";
        while (!client.ended().isDone()) {
            try {
                if (stamps.isEmpty() || !watcher.poll(stamps).isEmpty()) {
                    stamps.clear();
                    stamps.add(FileStamp.of(file));
                    byte[] now = LinkedArchiveSource.of(file)
                            .withLinked(new StampingPrefabReader(file, stamps::add))
                            .bundle();
                    if (!Arrays.equals(now, sent)) {
                        sent = now;
                        sync(client, file, now);
                        problem = "";
                    }
                }
            } catch (CompletionException | EcsException | UncheckedIOException | CommandFailedException e) {
                if (e.getCause() instanceof RpcException rpc && rpc.reason().equals("NOT_TICKING")) {
                    sent = null;
                    stamps.clear();
                }
                if (!Main.explain(e).equals(problem) && !client.ended().isDone()) {
                    problem = Main.explain(e);
                    err().println("espalier: " + problem);
                }
            }
            Thread.sleep(FileWatcher.POLL_MILLIS);
        }
        err().println("The game has ended.");
    }
}
