package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.ui.tasks.FileWatcher;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.FxColors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import javafx.application.Platform;
import javafx.geometry.Dimension2D;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Caches one viewport's images and the tinted pieces cut from them. Call it on the UI thread; it loads on another. */
public final class ViewportImageCache implements AutoCloseable {
    private static final long MAX_CUT_PIXELS = 16 << 20;
    private static final int MAX_PIECES = 8_192;
    private static final int QUICK_CUT_PIXELS = 512 * 512;

    /** An image file that is loaded, has failed, or (with neither set) is still loading. */
    private record Sheet(@Nullable Image image, @Nullable String problem, List<Integer> splits) {
        Sheet(@Nullable Image image, @Nullable String problem) {
            this(image, problem, List.of());
        }
    }

    private final SerialTaskQueue loader = new SerialTaskQueue();
    private final LatestTaskRunner cutter = new LatestTaskRunner();
    private final Map<String, Sheet> sheets = new HashMap<>();
    private final Map<TintedCut, Image> pieces = new LinkedHashMap<>(64, 0.75f, true);
    private final Map<Image, RasterTexture> textures = new WeakHashMap<>();
    private final List<Runnable> loadListeners = new ArrayList<>();
    private final List<Runnable> reloadListeners = new ArrayList<>();
    private final AtlasRegionLoader atlases = new AtlasRegionLoader(uri -> {
        Image page = ImageFileDecoder.read(uri);
        return new AtlasRegionLoader.Page(
                (int) page.getWidth(), (int) page.getHeight(), page.getPixelReader()::getArgb);
    });
    /** The stamp of each sheet's file, from before it was read. */
    private final Map<String, FileStamp> stamps = new HashMap<>();

    private final RepeatingTask watching = FileWatcher.task(() -> Set.copyOf(stamps.values()), this::loadChanged);

    private int version;
    private long cutPixels;

    public ViewportImageCache(Runnable onLoaded) {
        loadListeners.add(onLoaded);
    }

    /** Listens for each image or piece that arrives. Returns an action that removes the listener. */
    public Runnable onLoaded(Runnable listener) {
        loadListeners.add(listener);
        return () -> loadListeners.remove(listener);
    }

    /** Listens for the user's request to read the files again. */
    public void onReload(Runnable listener) {
        reloadListeners.add(listener);
    }

    /** Changes whenever an image or a piece arrives. */
    public int version() {
        return version;
    }

    private void loaded() {
        version++;
        List.copyOf(loadListeners).forEach(Runnable::run);
    }

    /** The pixels of a {@link #picture}. */
    public RasterTexture texture(Image picture) {
        return textures.computeIfAbsent(picture, RasterTexture::of);
    }

    private Sheet sheet(String uri) {
        return sheets.computeIfAbsent(uri, key -> {
            load(uri);
            return new Sheet(null, null);
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is kept in the sheet.
    private void load(String uri) {
        stamps.remove(uri);
        loader.submitBlocking(() -> {
            Optional<FileStamp> stamp = FileStamp.ofUri(AtlasRegionLoader.fileOf(uri));
            Sheet sheet = read(uri);
            Platform.runLater(() -> {
                stamp.ifPresent(it -> stamps.put(uri, it));
                sheets.put(uri, sheet);
                loaded();
            });
            return sheet;
        });
    }

    /** While it is on, reads each file again that changes, appears or vanishes. */
    public void setWatching(boolean on) {
        watching.setRunning(on);
    }

    private CompletableFuture<?> loadChanged(Map<FileStamp, FileStamp> changes) {
        reload(stamps.keySet().stream()
                .filter(uri -> changes.containsKey(stamps.get(uri)))
                .toList());
        return CompletableFuture.completedFuture(true);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Forgetting cannot fail.
    private void reload(Collection<String> uris) {
        if (uris.stream().anyMatch(AtlasRegionLoader::isRegion)) {
            loader.submitBlocking(Executors.callable(atlases::forget));
        }
        uris.forEach(this::load);
    }

    private Sheet read(String uri) {
        try {
            if (AtlasRegionLoader.isRegion(uri)) {
                AtlasRegionLoader.RegionImage region = atlases.region(uri);
                WritableImage image = new WritableImage(region.width(), region.height());
                image.getPixelWriter()
                        .setPixels(
                                0,
                                0,
                                region.width(),
                                region.height(),
                                PixelFormat.getIntArgbInstance(),
                                region.argb(),
                                0,
                                region.width());
                return new Sheet(image, null, region.splits());
            }
            return new Sheet(ImageFileDecoder.read(uri), null);
        } catch (IOException | IllegalArgumentException e) {
            return new Sheet(null, String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            return new Sheet(null, uri + " has too many pixels to load");
        }
    }

    /** The size of an image, which this starts to load; null until it has, or if it cannot. */
    public @Nullable Dimension2D size(String uri) {
        Image image = sheet(uri).image;
        return image == null ? null : new Dimension2D(image.getWidth(), image.getHeight());
    }

    /** The borders of a nine-patch: left, right, top and bottom. None for any other image. */
    List<Integer> splits(String uri) {
        return sheet(uri).splits;
    }

    /** Why a sprite has no picture; null if it has one, or may yet. */
    public @Nullable String problem(ViewportFigure.OfSprite figure) {
        return problem(figure.image(), figure.source());
    }

    /** Why a part of an image cannot be shown; null if it can, or may yet. */
    public @Nullable String problem(String uri, BoundingRect source) {
        Sheet sheet = sheet(uri);
        boolean outside = sheet.image != null && !BoundingRect.of(sheet.image).contains(source);
        return outside ? "the source rectangle reaches outside the image" : sheet.problem;
    }

    /** Just the pixels that a sprite shows, so that its neighbours on the sheet never bleed in; null if there are none. */
    @Nullable
    Image picture(ViewportFigure.OfSprite figure) {
        String tint = figure.sprite().tint;
        return picture(figure.image(), figure.source(), tint.isEmpty() ? Color.WHITE : FxColors.parse(tint));
    }

    /** All of an image; null if it is not there, or not yet. */
    public @Nullable Image whole(String uri) {
        return uri.isEmpty() ? null : sheet(uri).image;
    }

    /** A tile's part of an image; null if there is none, or none yet. */
    public @Nullable Image tile(String uri, Tileset.Picture it) {
        return picture(
                uri, BoundingRect.sized(it.sourceX(), it.sourceY(), it.sourceWidth(), it.sourceHeight()), Color.WHITE);
    }

    /** A tinted part of an image; null if there is none, or none yet. */
    public @Nullable Image picture(String uri, BoundingRect source, Color tint) {
        Image sheet = sheet(uri).image;
        if (sheet == null || !BoundingRect.of(sheet).contains(source)) {
            return null;
        }
        TintedCut cut = new TintedCut(sheet, source, tint);
        if (tint.equals(Color.WHITE) && source.equals(BoundingRect.of(sheet))) {
            return sheet;
        }
        Image piece = pieces.get(cut);
        if (piece == null && cut.pixels() <= QUICK_CUT_PIXELS) {
            piece = cut.image();
            remember(cut, piece);
        } else if (piece == null) {
            cutLater(cut);
            piece = source.equals(BoundingRect.of(sheet)) ? sheet : null;
        }
        return piece;
    }

    /** Cuts one piece at a time, so that a tint which the game changes every frame does not build a queue. */
    private void cutLater(TintedCut cut) {
        cutter.run(() -> pieces.containsKey(cut)
                ? CompletableFuture.completedFuture(true)
                : UserFeedback.quietly(progress -> cut.image()).thenAccept(piece -> {
                    remember(cut, piece);
                    loaded();
                }));
    }

    private void remember(TintedCut cut, Image piece) {
        var oldest = pieces.keySet().iterator();
        while (cutPixels > MAX_CUT_PIXELS || pieces.size() >= MAX_PIECES) {
            cutPixels -= oldest.next().pixels();
            oldest.remove();
        }
        pieces.put(cut, piece);
        cutPixels += cut.pixels();
    }

    /** Reads every file again; each keeps its old picture until the new one is there. */
    public void reload() {
        reload(sheets.keySet());
        reloadListeners.forEach(Runnable::run);
    }

    @Override
    public void close() {
        watching.close();
        loader.clear();
    }
}
