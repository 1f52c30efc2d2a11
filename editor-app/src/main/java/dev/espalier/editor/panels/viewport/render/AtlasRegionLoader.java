package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.editor.panels.viewport.mapping.GdxAtlasFile;
import dev.espalier.editor.scene.importing.ImageSize;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.image.Image;
import javafx.scene.image.PixelReader;
import javafx.scene.image.WritableImage;

/**
 * Cuts regions out of libGDX atlases, upright and with their trimmed edges restored. It blocks, and is for one thread
 * at a time.
 */
final class AtlasRegionLoader {
    private static final String MARK = ".atlas#";

    /** A region's picture, and its borders if it is a nine-patch. */
    record RegionImage(Image image, List<Integer> splits) {}

    private final Map<String, GdxAtlasFile> atlases = new HashMap<>();
    private final Map<String, Image> pages = new HashMap<>();

    /** The atlas of a region; the file of any other image. */
    static String fileOf(String uri) {
        return isRegion(uri)
                ? uri.substring(0, uri.indexOf(MARK) + MARK.length() - 1)
                : ImageFileDecoder.withoutKey(uri);
    }

    static boolean isRegion(String uri) {
        return uri.contains(MARK);
    }

    /** The exception's message is fit to show. */
    RegionImage region(String uri) throws IOException {
        int split = uri.indexOf(MARK) + MARK.length();
        String file = fileOf(uri);
        String name = uri.substring(split);
        String title = file.substring(file.lastIndexOf('/') + 1);
        GdxAtlasFile atlas = atlases.get(file);
        if (atlas == null) {
            byte[] bytes = LocalFileReader.bytes(file);
            try {
                atlas = GdxAtlasFile.parse(bytes);
            } catch (IOException e) {
                throw new IOException(title + ", " + e.getMessage(), e);
            }
            atlases.put(file, atlas);
        }
        GdxAtlasFile.Region region =
                atlas.find(name).orElseThrow(() -> new IOException(title + " has no region \"" + name + "\""));
        String pageUri = new AssetUriResolver(null).resolve(file, region.page());
        Image page = pages.get(pageUri);
        if (page == null) {
            page = ImageFileDecoder.read(pageUri);
            pages.put(pageUri, page);
        }
        return new RegionImage(cut(page, region), region.splits());
    }

    private static Image cut(Image page, GdxAtlasFile.Region it) throws IOException {
        boolean sideways = it.degrees() % 180 == 90;
        BoundingRect packed = new BoundingRect(
                it.x(),
                it.y(),
                it.x() + (sideways ? it.height() : it.width()),
                it.y() + (sideways ? it.width() : it.height()));
        int top = it.fullHeight() - it.bottom() - it.height();
        if (it.width() <= 0
                || it.height() <= 0
                || it.left() < 0
                || it.bottom() < 0
                || top < 0
                || it.left() + it.width() > it.fullWidth()
                || !new BoundingRect(0, 0, page.getWidth(), page.getHeight()).contains(packed)) {
            throw new IOException("the region " + it.name() + " does not fit in " + it.page() + ", or in its own size");
        }
        new ImageSize(it.fullWidth(), it.fullHeight()).check("the region " + it.name());
        WritableImage picture = new WritableImage(it.fullWidth(), it.fullHeight());
        PixelReader from = page.getPixelReader();
        for (int y = 0; y < it.height(); y++) {
            for (int x = 0; x < it.width(); x++) {
                int right = it.width() - 1 - x;
                int up = it.height() - 1 - y;
                int argb = switch (it.degrees()) {
                    case 90 -> from.getArgb(it.x() + y, it.y() + right);
                    case 180 -> from.getArgb(it.x() + right, it.y() + up);
                    case 270 -> from.getArgb(it.x() + up, it.y() + x);
                    default -> from.getArgb(it.x() + x, it.y() + y);
                };
                picture.getPixelWriter().setArgb(it.left() + x, top + y, it.premultiplied() ? straight(argb) : argb);
            }
        }
        return picture;
    }

    /** Divides a colour by its alpha. */
    private static int straight(int argb) {
        int alpha = argb >>> 24;
        int straight = alpha << 24;
        for (int shift = 0; shift < 24 && alpha > 0; shift += 8) {
            straight |= Math.min(0xff, ((argb >>> shift & 0xff) * 0xff + alpha / 2) / alpha) << shift;
        }
        return straight;
    }

    void forget() {
        atlases.clear();
        pages.clear();
    }
}
