package dev.espalier.editor.cli;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SyncResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.GameMapsCall;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.MapSyncCall;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.MapSyncResult;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.game.reload.GameMaps;
import dev.espalier.editor.game.reload.GameScenes;
import dev.espalier.editor.scene.LevelImporter;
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
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sync",
        customSynopsis = "espalier sync TARGET FILE [--watch] [--world NAME]",
        description = {
            "Applies what changed in a scene since the game loaded it, to every instance, as one patch.",
            "FILE may also be a Tiled map that a libGDX game has loaded with libGDX's own loader.",
            TargetCommand.TARGET_HELP
        })
final class SyncCommand extends TargetCommand {
    private static final Pattern MAP_NAME = Pattern.compile("(?i).*\\.tm[xj]");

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
            SyncedFile synced = isMap(file) ? new SyncedMap(client, file) : new SyncedScene(client, file);
            if (watch) {
                watch(client, file, synced);
            } else {
                synced.send(synced.read(stamp -> {}));
            }
        }
        return ExitCode.OK;
    }

    /** A map that is half written, as one that is being watched may be, is still known by its name. */
    private static boolean isMap(Path file) {
        if (MAP_NAME.matcher(file.toString()).matches()) {
            return true;
        }
        return !file.toString().endsWith(".scene.json")
                && LevelImporter.readAlone(file).importedFrom().equals("tiled");
    }

    private void summarise(Path file, List<String> changes, List<String> warnings, int total, int instances) {
        changes.forEach(out()::println);
        warn(warnings);
        out().println(
                        total == 0
                                ? "Nothing changed in " + file
                                : "Applied " + total + (total == 1 ? " change" : " changes") + " from " + file + " to "
                                        + instances + (instances == 1 ? " instance" : " instances"));
    }

    private static CommandFailedException notLoaded(Path file, String none, Stream<String> loaded) {
        String all = loaded.collect(Collectors.joining(", "));
        return new CommandFailedException(
                "the game has not loaded " + file + "; it has " + (all.isEmpty() ? none : all));
    }

    /** A scene or a map. */
    private interface SyncedFile {
        /** The game's names for it. It fails if the game has not loaded it. */
        List<?> inGame();

        /** It and the files that it needs, each of which is stamped first. */
        byte[] read(Consumer<FileStamp> stamps);

        void send(byte[] bytes);
    }

    private final class SyncedScene implements SyncedFile {
        private final WorldClient client;
        private final Path file;

        SyncedScene(WorldClient client, Path file) {
            this.client = client;
            this.file = file;
        }

        @Override
        public List<URI> inGame() {
            List<URI> loaded = client.call(GameScenes.list()).join();
            List<URI> meant = GameScenes.matching(loaded, file);
            if (meant.isEmpty()) {
                throw notLoaded(file, "no scene from a file", loaded.stream().map(URI::toString));
            }
            return meant;
        }

        @Override
        public byte[] read(Consumer<FileStamp> stamps) {
            stamps.accept(FileStamp.of(file));
            return watch
                    ? LinkedArchiveSource.of(file)
                            .withLinked(new StampingPrefabReader(file, stamps))
                            .bundle()
                    : ArchiveFiles.readWithPrefabs(file);
        }

        @Override
        public void send(byte[] bytes) {
            for (URI scene : inGame()) {
                SyncResult done =
                        client.call(new WorldSync(scene.toString(), bytes)).join();
                summarise(file, done.changes(), done.warnings(), done.total(), done.instances());
            }
        }
    }

    private final class SyncedMap implements SyncedFile {
        private final WorldClient client;
        private final Path file;

        SyncedMap(WorldClient client, Path file) {
            this.client = client;
            this.file = file;
        }

        @Override
        public List<LoadedMap> inGame() {
            List<LoadedMap> loaded =
                    client.call(new WorldInfo()).join().capabilities().contains(MapMessages.MAPS)
                            ? client.call(new GameMapsCall(true)).join()
                            : List.of();
            List<LoadedMap> meant = GameMaps.matching(loaded, file);
            if (meant.isEmpty()) {
                throw notLoaded(
                        file,
                        "no Tiled map from libGDX's loaders",
                        loaded.stream().map(LoadedMap::source));
            }
            return meant;
        }

        @Override
        public byte[] read(Consumer<FileStamp> stamps) {
            TiledFileSet files = GameMaps.files(file, Map.of(), each -> stamps.accept(FileStamp.of(each)));
            // libGDX's loaders take much that is no map for an empty one, and do not say where a fault is.
            if (LevelImporter.readAlone(file).pictureArea() == null) {
                throw new CommandFailedException(file + " is not a Tiled map");
            }
            return TiledFileSet.encode(List.of(files));
        }

        @Override
        public void send(byte[] bytes) {
            for (LoadedMap map : inGame()) {
                MapSyncResult done =
                        client.call(new MapSyncCall(map.source(), bytes)).join();
                summarise(file, done.changes(), done.warnings(), done.total(), done.instances());
                if (done.total() > 0) {
                    out().println(GameMaps.notRebuilt(done.notRebuilt()));
                }
            }
        }
    }

    /** Reports a half-edited file, or a game at a breakpoint, once, and then keeps waiting. */
    private void watch(WorldClient client, Path file, SyncedFile synced) throws InterruptedException {
        ArchiveFiles.read(file);
        var unused = synced.inGame();
        err().println("Watching " + file + " until the game ends. Ctrl+C stops.");
        FileWatcher watcher = new FileWatcher();
        Set<FileStamp> stamps = new HashSet<>();
        byte[] sent = null;
        String problem = "";
        while (!client.ended().isDone()) {
            try {
                if (stamps.isEmpty() || !watcher.poll(stamps).isEmpty()) {
                    stamps.clear();
                    byte[] now = synced.read(stamps::add);
                    if (!Arrays.equals(now, sent)) {
                        sent = now;
                        synced.send(now);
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
