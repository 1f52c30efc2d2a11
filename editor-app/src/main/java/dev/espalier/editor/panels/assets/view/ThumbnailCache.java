package dev.espalier.editor.panels.assets.view;

import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.schema.TypeDef;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.scene.image.Image;
import javafx.stage.Screen;

/** Caches the thumbnails of files that have been on screen, and renders them one at a time. For the UI thread. */
final class ThumbnailCache {
    static final int SIZE = 48;
    private static final int MAX_KEPT = 1_000;

    private record CachedThumbnail(Optional<Image> picture, Set<FileStamp> sources) {}

    private final Supplier<List<TypeDef>> types;
    private final Runnable changed;
    private final Map<Path, CachedThumbnail> made = new LinkedHashMap<>(16, 0.75f, true);
    private final Set<AssetFile> wanted = new LinkedHashSet<>();
    private boolean working;

    ThumbnailCache(Supplier<List<TypeDef>> types, Runnable changed) {
        this.types = types;
        this.changed = changed;
    }

    /** Empty until it is ready, and for a file with nothing to show. */
    Optional<Image> of(AssetFile asset) {
        CachedThumbnail known = made.get(asset.file());
        if (known == null && asset.kind() != AssetFile.Kind.OTHER) {
            wanted.add(asset);
            work();
        }
        return known == null ? Optional.empty() : known.picture();
    }

    /** The number of thumbnail pixels per layout pixel, enough to stay sharp on the densest screen. */
    private static int pixelsPerPoint() {
        return (int) Math.ceil(Screen.getScreens().stream()
                .mapToDouble(Screen::getOutputScaleX)
                .max()
                .orElse(1));
    }

    /** Discards each thumbnail whose file, image or nested prefab has changed. */
    CompletableFuture<?> check() {
        Map<Path, CachedThumbnail> known = Map.copyOf(made);
        return UserFeedback.quietly(progress -> known.entrySet().stream()
                        .filter(one ->
                                !one.getValue().sources().stream().allMatch(it -> it.equals(FileStamp.of(it.file()))))
                        .map(Map.Entry::getKey)
                        .toList())
                .thenAccept(stale -> {
                    if (made.keySet().removeAll(Set.copyOf(stale))) {
                        changed.run();
                    }
                });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A file that cannot be drawn keeps its icon.
    private void work() {
        if (working || wanted.isEmpty()) {
            return;
        }
        working = true;
        AssetFile asset = wanted.iterator().next();
        List<TypeDef> known = types.get();
        UserFeedback.quietly(progress -> new ThumbnailRenderer(asset, known))
                .thenApply(sketch -> new CachedThumbnail(sketch.paint(SIZE * pixelsPerPoint()), sketch.sources()))
                .exceptionally(failure -> new CachedThumbnail(Optional.empty(), Set.of(asset.stamp())))
                .thenAccept(one -> {
                    made.put(asset.file(), one);
                    if (made.size() > MAX_KEPT) {
                        made.remove(made.keySet().iterator().next());
                    }
                    // Requests for tiles that have scrolled away are dropped; the tiles on screen ask again.
                    wanted.clear();
                    working = false;
                    changed.run();
                });
    }
}
