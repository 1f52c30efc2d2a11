package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.editor.panels.viewport.mapping.GdxAtlasFile;
import dev.espalier.editor.scene.importing.ImageSize;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.regex.Pattern;

/**
 * Cuts regions out of libGDX atlases, upright and with their trimmed edges restored. A region's URI is that of its atlas
 * or of its page, then {@code #} and its name. It blocks, and is for one thread at a time.
 */
public final class AtlasRegionLoader {
    private static final Pattern REGION =
            Pattern.compile("(.*?\\.(?:atlas|(?i:png|jpe?g|gif|bmp)))#(?!key=\\p{XDigit}{6}$)(.*)", Pattern.DOTALL);

    /** A decoded image. */
    public record Page(int width, int height, IntBinaryOperator argb) {}

    /** Decodes the image at a URI. */
    public interface PageReader {
        Page read(String uri) throws IOException;
    }

    /** A region's pixels by rows, and its borders if it is a nine-patch: left, right, top and bottom. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    public record RegionImage(int width, int height, int[] argb, List<Integer> splits) {}

    private final PageReader reader;
    private final Map<String, GdxAtlasFile> atlases = new HashMap<>();
    private final Map<String, Page> pages = new HashMap<>();

    public AtlasRegionLoader(PageReader reader) {
        this.reader = reader;
    }

    /** The atlas or the page of a region; the file of any other image. */
    public static String fileOf(String uri) {
        return isRegion(uri) ? REGION.matcher(uri).replaceFirst("$1") : ImageFileDecoder.withoutKey(uri);
    }

    public static boolean isRegion(String uri) {
        return uri.indexOf('#') >= 0 && REGION.matcher(uri).matches();
    }

    /** The slices that a nine-patch's borders stand for. */
    public static NineSlice slicesOf(List<Integer> splits, double pixelsPerUnit) {
        NineSlice patch = new NineSlice(splits.get(0), splits.get(2), splits.get(1), splits.get(3));
        patch.pixelSize = (float) (1 / pixelsPerUnit);
        return patch;
    }

    /** The exception's message is fit to show. */
    public RegionImage region(String uri) throws IOException {
        String named = fileOf(uri);
        String name = uri.substring(named.length() + 1);
        String file = named.endsWith(".atlas") ? named : atlasOfPage(named);
        GdxAtlasFile.Region region = atlas(file)
                .find(name)
                .orElseThrow(() -> new IOException(titleOf(file) + " has no region \"" + name + "\""));
        String pageUri = new AssetUriResolver(null).resolve(file, region.page());
        Page page = pages.get(pageUri);
        if (page == null) {
            page = reader.read(pageUri);
            pages.put(pageUri, page);
        }
        return new RegionImage(region.fullWidth(), region.fullHeight(), cut(page, region), region.splits());
    }

    private GdxAtlasFile atlas(String file) throws IOException {
        GdxAtlasFile atlas = atlases.get(file);
        if (atlas == null) {
            byte[] bytes = LocalFileReader.bytes(file);
            try {
                atlas = GdxAtlasFile.parse(bytes);
            } catch (IOException e) {
                throw new IOException(titleOf(file) + ", " + e.getMessage(), e);
            }
            atlases.put(file, atlas);
        }
        return atlas;
    }

    /** The packer writes an atlas beside its pages. */
    private String atlasOfPage(String pageUri) throws IOException {
        Path page = LocalFileReader.placeOf(pageUri).orElseThrow(() -> new IOException(pageUri + " is not a file"));
        try (DirectoryStream<Path> beside = Files.newDirectoryStream(page.resolveSibling(""), "*.atlas")) {
            for (Path each : beside) {
                String uri = each.toUri().toString();
                if (atlas(uri).regions().stream().anyMatch(it -> page.endsWith(it.page()))) {
                    return uri;
                }
            }
        }
        throw new IOException("no atlas beside " + page.getFileName() + " has it as a page");
    }

    private static String titleOf(String file) {
        return file.substring(file.lastIndexOf('/') + 1);
    }

    private static int[] cut(Page page, GdxAtlasFile.Region it) throws IOException {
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
                || !new BoundingRect(0, 0, page.width(), page.height()).contains(packed)) {
            throw new IOException("the region " + it.name() + " does not fit in " + it.page() + ", or in its own size");
        }
        new ImageSize(it.fullWidth(), it.fullHeight()).check("the region " + it.name());
        int[] picture = new int[it.fullWidth() * it.fullHeight()];
        IntBinaryOperator from = page.argb();
        for (int y = 0; y < it.height(); y++) {
            for (int x = 0; x < it.width(); x++) {
                int right = it.width() - 1 - x;
                int up = it.height() - 1 - y;
                int argb = switch (it.degrees()) {
                    case 90 -> from.applyAsInt(it.x() + y, it.y() + right);
                    case 180 -> from.applyAsInt(it.x() + right, it.y() + up);
                    case 270 -> from.applyAsInt(it.x() + up, it.y() + x);
                    default -> from.applyAsInt(it.x() + x, it.y() + y);
                };
                picture[(top + y) * it.fullWidth() + it.left() + x] = it.premultiplied() ? straight(argb) : argb;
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
