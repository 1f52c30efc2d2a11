package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.ecs.internal.inspect.protocol.RecordCodec;
import dev.espalier.editor.document.project.JsonFiles;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The places that the user has pinned for one game. They are kept in the user's own folder. For the UI thread. */
final class ObjectFavourites {
    private final Set<ObjectAddress> pinned = new LinkedHashSet<>();
    private final SerialTaskQueue disk = new SerialTaskQueue();
    private final @Nullable Path file;
    private final Runnable changed;

    /** @param program identifies the game across its runs; if it is empty, nothing is kept */
    ObjectFavourites(Path home, String program, Runnable changed) {
        this.changed = changed;
        file = program.isEmpty()
                ? null
                : home.resolve("favourites")
                        .resolve(UUID.nameUUIDFromBytes(program.getBytes(StandardCharsets.UTF_8)) + ".json");
    }

    List<ObjectAddress> all() {
        return List.copyOf(pinned);
    }

    boolean contains(ObjectAddress address) {
        return pinned.contains(address);
    }

    CompletableFuture<?> load() {
        Path from = file;
        return from == null ? CompletableFuture.completedFuture(true) : show(disk.submitBlocking(() -> read(from)));
    }

    /** Changes the file as it is now, since another tab may have the same game. */
    CompletableFuture<?> set(ObjectAddress address, boolean wanted) {
        Path to = file;
        if (to == null) {
            return show(CompletableFuture.completedFuture(with(pinned, address, wanted)));
        }
        return show(disk.submitBlocking(() -> {
            List<ObjectAddress> next = with(read(to), address, wanted);
            JsonFiles.write(
                    to, Value.items(next.stream().map(RecordCodec::toValue).toList()));
            return next;
        }));
    }

    private static List<ObjectAddress> with(Collection<ObjectAddress> old, ObjectAddress address, boolean wanted) {
        return Stream.concat(
                        old.stream().filter(each -> !each.equals(address)),
                        wanted ? Stream.of(address) : Stream.empty())
                .toList();
    }

    private CompletableFuture<?> show(CompletableFuture<List<ObjectAddress>> stored) {
        return UiFutures.onUi(stored).thenAccept(now -> {
            pinned.clear();
            pinned.addAll(now);
            changed.run();
        });
    }

    private static List<ObjectAddress> read(Path from) throws IOException {
        if (Files.notExists(from)) {
            return List.of();
        }
        try {
            return JsonFiles.read(from).asList().stream()
                    .map(each -> RecordCodec.fromValue(ObjectAddress.class, each))
                    .toList();
        } catch (ValueException broken) {
            return List.of();
        }
    }
}
