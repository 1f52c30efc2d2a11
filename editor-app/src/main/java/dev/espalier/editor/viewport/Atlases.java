package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.assets.AssetLinks;
import dev.espalier.ecs.internal.assets.LocalFiles;
import dev.espalier.editor.images.ImageSize;
import dev.espalier.editor.mapping.Atlas;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.image.Image;
import javafx.scene.image.PixelReader;
import javafx.scene.image.WritableImage;

/** Cuts regions out of libGDX atlases, upright and with their empty edges put back. It blocks, and keeps to one thread at a time. */
final class Atlases {
    private static final String MARK = ".atlas#";

    private final Map<String, Atlas> atlases = new HashMap<>();
    private final Map<String, Image> pages = new HashMap<>();

    /** The atlas of a region; any other URI as it is. */
    static String fileOf(String uri) {
        return isRegion(uri) ? uri.substring(0, uri.indexOf(MARK) + MARK.length() - 1) : uri;
    }

    static boolean isRegion(String uri) {
        return uri.contains(MARK);
    }

    /** The exception's message is fit to show. */
    Image region(String uri) throws IOException {
        int split = uri.indexOf(MARK) + MARK.length();
        String file = fileOf(uri);
        String name = uri.substring(split);
        String title = file.substring(file.lastIndexOf('/') + 1);
        Atlas atlas = atlases.get(file);
        if (atlas == null) {
            byte[] bytes = LocalFiles.bytes(file);
            try {
                atlas = Atlas.parse(bytes);
            } catch (IOException e) {
                throw new IOException(title + ", " + e.getMessage(), e);
            }
            atlases.put(file, atlas);
        }
        Atlas.Region region =
                atlas.find(name).orElseThrow(() -> new IOException(title + " has no region \"" + name + "\""));
        String pageUri = new AssetLinks(null).resolve(file, region.page());
        Image page = pages.get(pageUri);
        if (page == null) {
            page = ImageFiles.read(pageUri);
            pages.put(pageUri, page);
        }
        return cut(page, region);
    }

    private static Image cut(Image page, Atlas.Region it) throws IOException {
        boolean sideways = it.degrees() % 180 == 90;
        Box packed = new Box(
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
                || !new Box(0, 0, page.getWidth(), page.getHeight()).contains(packed)) {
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
                picture.getPixelWriter().setArgb(it.left() + x, top + y, argb);
            }
        }
        return picture;
    }

    void forget() {
        atlases.clear();
        pages.clear();
    }
}
