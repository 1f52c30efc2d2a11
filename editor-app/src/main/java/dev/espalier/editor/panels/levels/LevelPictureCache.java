package dev.espalier.editor.panels.levels;

import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.panels.viewport.offscreen.DrawableLevel;
import dev.espalier.editor.panels.viewport.offscreen.LevelThumbnail;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Draws the levels that the window's views ask for, one at a time in the background. For the UI thread. */
final class LevelPictureCache {
    /** The size that is kept of every level. */
    static final int SMALL_SIDE = 128;

    private static final int MAX_SIDE = 2048;

    /** The larger sizes are dropped, least recently drawn first, beyond about 100 MB. */
    private static final long MAX_LARGE_PIXELS = 20_000_000;

    /**
     * A level file, or a tab's unsaved state.
     *
     * @param version is equal for as long as the content is
     * @param reader is called on the UI thread, and gives work for another
     */
    record Source(Object version, Supplier<CompletableFuture<Callable<LevelImporter.Read>>> reader) {}

    record Request(LevelKey key, Source source, int side) {}

    private record Drawn(Object version, int side, LevelPicture picture) {}

    private record Opened(Object version, DrawableLevel level) {}

    private record Outcome(LevelPicture picture, @Nullable Opened opened, List<FileStamp> images) {}

    private final Map<LevelKey, Drawn> drawn = new LinkedHashMap<>();
    private final Map<Object, List<Request>> wanted = new LinkedHashMap<>();
    private final Map<Path, FileStamp> images = new HashMap<>();
    private final Set<Consumer<LevelKey>> listeners = new LinkedHashSet<>();

    /** The scene whose rooms are being drawn. */
    private @Nullable Opened rooms;

    private boolean busy;

    /** The side to ask for, so that a level of this size on screen is sharp. */
    static int sideFor(double pixels) {
        int side = SMALL_SIDE;
        while (side < pixels && side < MAX_SIDE) {
            side *= 2;
        }
        return side;
    }

    /** The newest picture, which may be out of date. */
    @Nullable
    LevelPicture of(LevelKey key) {
        Drawn known = drawn.get(key);
        return known == null ? null : known.picture;
    }

    /** Replaces what one view wants, most urgent first. */
    void want(Object view, List<Request> requests) {
        wanted.remove(view);
        if (!requests.isEmpty()) {
            wanted.put(view, requests);
            drawNext();
        }
    }

    void listen(Consumer<LevelKey> listener, boolean on) {
        if (on) {
            listeners.add(listener);
        } else {
            listeners.remove(listener);
        }
    }

    /** The images that the pictures were drawn from. */
    Collection<FileStamp> imageStamps() {
        return images.values();
    }

    /** Marks every picture as out of date if one of these files is an image of theirs. */
    void filesChanged(Collection<FileStamp> changed) {
        if (changed.stream().anyMatch(stamp -> images.containsKey(stamp.file()))) {
            images.clear();
            drawn.replaceAll((key, old) -> new Drawn(this, old.side, old.picture));
            drawNext();
        }
    }

    void forget(FileDocument document) {
        drawn.keySet()
                .removeIf(key ->
                        key instanceof LevelKey.OfRoom room && room.document().equals(document));
    }

    boolean isBusy() {
        return busy;
    }

    private boolean isServed(Request request) {
        Drawn known = drawn.get(request.key);
        return known != null
                && known.version.equals(request.source.version)
                && (known.side >= request.side || known.picture.sizes().isEmpty());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure becomes the picture's problem.
    private void drawNext() {
        if (busy) {
            return;
        }
        Request request = wanted.values().stream()
                .flatMap(List::stream)
                .filter(it -> !isServed(it))
                .findFirst()
                .orElse(null);
        Opened open = rooms;
        rooms = null;
        if (open != null && (request == null || !open.version.equals(request.source.version))) {
            open.level.close();
            open = null;
        }
        if (request == null) {
            return;
        }
        busy = true;
        DrawableLevel ready = open == null ? null : open.level;
        CompletableFuture<Outcome> work = ready != null
                ? UserFeedback.quietly(progress -> draw(ready, request))
                : request.source
                        .reader
                        .get()
                        .thenCompose(reading ->
                                UserFeedback.quietly(progress -> draw(new DrawableLevel(reading.call()), request)));
        work.exceptionally(failure -> new Outcome(
                        new LevelPicture(BoundingRect.EMPTY, List.of(), UserFeedback.describe(failure)),
                        null,
                        List.of()))
                .thenAcceptAsync(outcome -> finished(request, outcome), Platform::runLater);
    }

    private static Outcome draw(DrawableLevel level, Request request) {
        List<FileStamp> images = level.images().stream().map(FileStamp::of).toList();
        if (request.key instanceof LevelKey.OfRoom room) {
            return new Outcome(
                    LevelPicture.of(LevelThumbnail.of(level, room.entity(), request.side)),
                    new Opened(request.source.version, level),
                    images);
        }
        try (level) {
            return new Outcome(LevelPicture.of(LevelThumbnail.of(level, HandleBits.NONE, request.side)), null, images);
        }
    }

    private void finished(Request request, Outcome outcome) {
        busy = false;
        rooms = outcome.opened;
        outcome.images.forEach(stamp -> images.putIfAbsent(stamp.file(), stamp));
        drawn.remove(request.key);
        drawn.put(request.key, new Drawn(request.source.version, request.side, outcome.picture));
        trim();
        List.copyOf(listeners).forEach(listener -> listener.accept(request.key));
        drawNext();
    }

    /** What a view wants is spared, or it would be drawn over and over. */
    private void trim() {
        long excess = drawn.values().stream()
                        .mapToLong(LevelPictureCache::largePixels)
                        .sum()
                - MAX_LARGE_PIXELS;
        if (excess <= 0) {
            return;
        }
        Set<LevelKey> inView = wanted.values().stream()
                .flatMap(List::stream)
                .filter(request -> request.side > SMALL_SIDE)
                .map(Request::key)
                .collect(Collectors.toSet());
        for (Map.Entry<LevelKey, Drawn> entry : drawn.entrySet()) {
            Drawn old = entry.getValue();
            if (excess > 0 && !inView.contains(entry.getKey())) {
                excess -= largePixels(old);
                entry.setValue(new Drawn(old.version, SMALL_SIDE, old.picture.atMost(SMALL_SIDE)));
            }
        }
    }

    private static long largePixels(Drawn one) {
        return one.side > SMALL_SIDE ? (long) one.side * one.side : 0;
    }
}
