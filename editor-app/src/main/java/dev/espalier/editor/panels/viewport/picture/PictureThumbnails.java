package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.editor.panels.hierarchy.EntityThumbnails;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.DrawnThing;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.ui.tasks.UiFutures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/** Small pictures of what the game drew for entities. Each is painted when asked for, and again now and then. */
public final class PictureThumbnails implements EntityThumbnails {

    private static final int PIXELS = 32;
    private static final int REFRESH_MILLIS = 500;
    private static final int MAX_KEPT = 500;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Thumbnail(Image image, int[] pixels, int round) {}

    /** Those last asked for, so that an entity that the game has stopped drawing keeps its picture. */
    private final Map<Long, Thumbnail> kept = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Long, Thumbnail> eldest) {
            return size() > MAX_KEPT;
        }
    };

    private final GamePictureModel model;
    private final List<Runnable> listeners = new ArrayList<>();
    private int round;
    private boolean due;

    public PictureThumbnails(GamePictureModel model) {
        this.model = model;
        model.onPicture(() -> {
            if (model.drawn() == null) {
                kept.clear();
            }
            if (!due) {
                due = true;
                UiFutures.delayed(REFRESH_MILLIS).execute(this::refresh);
            }
        });
    }

    private void refresh() {
        due = false;
        round++;

        listeners.forEach(Runnable::run);
    }

    @Override
    public boolean isOffered() {
        GamePicture picture = model.drawn();
        return !kept.isEmpty() || (picture != null && !picture.things().isEmpty());
    }

    @Override
    public @Nullable Image of(long entity) {
        Thumbnail known = kept.get(entity);
        GamePicture picture = model.drawn();
        DrawnThing thing = picture == null ? null : picture.things().get(entity);
        if (picture != null && thing != null && (known == null || known.round != round)) {
            int[] pixels = paint(picture, entity, thing.bounds());
            // With the same image, its row is not painted again.
            Image image = known != null && Arrays.equals(pixels, known.pixels) ? known.image : imageOf(pixels);
            known = new Thumbnail(image, pixels, round);
            kept.put(entity, known);
        }
        return known == null ? null : known.image;
    }

    private static int[] paint(GamePicture picture, long entity, BoundingRect bounds) {
        DrawnFrame frame = picture.captured();
        PixelRaster raster = new PixelRaster(PIXELS, PIXELS);
        ViewportCamera camera = new ViewportCamera(0, 0, 1, frame.camera().isYUp(), PIXELS, PIXELS).framing(bounds, 1);
        PicturePainter painter = new PicturePainter(picture, raster, camera.toScreen());
        for (DrawBatch batch : frame.batches()) {
            for (int shape = 0; picture.shows(batch) && shape < batch.shapes().count(); shape++) {
                if (DrawnThingFinder.entityOf(frame.ownerOf(batch, shape)) == entity) {
                    painter.paint(batch, shape);
                }
            }
        }
        return raster.pixels();
    }

    private static Image imageOf(int[] pixels) {
        WritableImage image = new WritableImage(PIXELS, PIXELS);
        image.getPixelWriter().setPixels(0, 0, PIXELS, PIXELS, PixelFormat.getIntArgbPreInstance(), pixels, 0, PIXELS);
        return image;
    }

    @Override
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }
}
