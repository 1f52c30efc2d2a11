package dev.espalier.editor.panels.assets.view;

import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.actions.PlaceableContent;
import dev.espalier.editor.ui.tasks.FileWatcher;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.schema.TypeDef;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.scene.image.Image;
import javafx.stage.Screen;

/** Caches the thumbnails of files that have been on screen, and renders them one at a time. For the UI thread. */
public final class ThumbnailCache {
    static final int SIZE = 48;
    private static final int MAX_KEPT = 1_000;

    private record CachedThumbnail(Optional<Image> picture, Set<FileStamp> sources) {}

    private final Supplier<List<TypeDef>> types;
    private final Runnable changed;
    private final Map<PlaceableContent, CachedThumbnail> made = new LinkedHashMap<>(16, 0.75f, true);
    private final LatestTaskRunner renders = new LatestTaskRunner();

    /** While it runs, discards each thumbnail whose file, image or nested prefab has changed. */
    public final RepeatingTask watching = FileWatcher.task(
            () -> made.values().stream().flatMap(it -> it.sources().stream()).collect(Collectors.toSet()),
            this::discard);

    public ThumbnailCache(Supplier<List<TypeDef>> types, Runnable changed) {
        this.types = types;
        this.changed = changed;
    }

    /** Empty until it is ready, and for a file with nothing to show. */
    Optional<Image> of(AssetFile asset) {
        return asset.kind() == AssetFile.Kind.OTHER ? Optional.empty() : of(PlaceableContent.of(asset.file()));
    }

    /** Empty until it is ready, and if there is nothing to show. */
    public Optional<Image> of(PlaceableContent asset) {
        CachedThumbnail known = made.get(asset);
        if (known == null) {
            // Requests for tiles that have scrolled away are dropped; the tiles on screen ask again.
            renders.run(() -> made.containsKey(asset) ? CompletableFuture.completedFuture(true) : render(asset));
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

    private CompletableFuture<?> discard(Map<FileStamp, FileStamp> changes) {
        if (made.values().removeIf(it -> !Collections.disjoint(changes.keySet(), it.sources()))) {
            changed.run();
        }
        return CompletableFuture.completedFuture(true);
    }

    /** A file that cannot be drawn keeps its icon. */
    private CompletableFuture<?> render(PlaceableContent asset) {
        List<TypeDef> known = types.get();
        return UserFeedback.quietly(progress -> ThumbnailRenderer.of(asset, known))
                .thenApply(
                        thumbnail -> new CachedThumbnail(thumbnail.paint(SIZE * pixelsPerPoint()), thumbnail.sources()))
                .exceptionally(failure -> new CachedThumbnail(Optional.empty(), Set.of(FileStamp.of(asset.file()))))
                .thenAccept(one -> {
                    made.put(asset, one);
                    if (made.size() > MAX_KEPT) {
                        made.remove(made.keySet().iterator().next());
                    }
                    changed.run();
                });
    }
}
