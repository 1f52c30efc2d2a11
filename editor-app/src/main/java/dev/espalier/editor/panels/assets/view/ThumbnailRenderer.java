package dev.espalier.editor.panels.assets.view;

import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.draw.Renderer;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.game.reload.GameScenes;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.actions.PrefabFileContents;
import dev.espalier.editor.panels.viewport.render.ImageFileDecoder;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.ValueException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.SnapshotParameters;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.image.WritablePixelFormat;
import javafx.scene.paint.Color;

/** Renders a file's thumbnail. The content is collected on any thread and then painted on the UI thread. */
final class ThumbnailRenderer implements Renderer {
    /** A larger scene takes too long to load and paint for what a thumbnail would show of it. */
    private static final long MAX_SCENE_BYTES = 1 << 20;

    private static final int MAX_MARKS = 10_000;
    private static final int CORNERS_OF_ELLIPSE = 24;

    private record Cut(String image, int x, int y, int width, int height, int color, int colorKey) {}

    private final List<Consumer<GraphicsContext>> marks = new ArrayList<>();
    private final Map<String, Optional<Image>> images = new HashMap<>();
    private final Map<Cut, Image> cuts = new HashMap<>();
    private final Set<FileStamp> read = new HashSet<>();
    private final DoubleSummaryStatistics across = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics down = new DoubleSummaryStatistics();

    /** Blocks. A file that cannot be read has an empty thumbnail. */
    ThumbnailRenderer(AssetFile asset, List<TypeDef> types) {
        read.add(FileStamp.of(asset.file()));
        try {
            switch (asset.kind()) {
                case IMAGE -> whole(asset.file().toUri().toString());
                case TILESET ->
                    whole(TilesetFiles.parse(
                                    ArchiveFiles.read(asset.file()),
                                    asset.file().toUri().toString())
                            .image);
                case SCENE -> scene(asset, types);
                case OTHER -> {}
            }
        } catch (IOException | UncheckedIOException | EcsException | ValueException unreadable) {
            marks.clear();
        }
    }

    private void scene(AssetFile asset, List<TypeDef> types) {
        if (asset.stamp().size() > MAX_SCENE_BYTES) {
            return;
        }
        Path file = asset.file();
        byte[] bytes = ArchiveFiles.read(file);
        PrefabFileContents.stampNested(file, bytes, read::add);
        try (World world =
                ArchiveFiles.open(bytes, file.toUri(), file.toString(), types).world()) {
            Scenery.of(world, uri -> new ByteArrayInputStream(bytes(uri))).draw(Area.EVERYWHERE, this);
        }
    }

    private byte[] bytes(String uri) throws IOException {
        FileStamp.ofUri(uri).ifPresent(read::add);
        return LocalFileReader.bytes(uri);
    }

    private Optional<Image> image(String uri) {
        return images.computeIfAbsent(uri, first -> {
            try {
                return Optional.of(ImageFileDecoder.decode(bytes(uri), uri));
            } catch (IOException missing) {
                return Optional.empty();
            }
        });
    }

    private void whole(String uri) {
        image(uri).ifPresent(image -> add(image, new Affine2D(image.getWidth(), 0, 0, image.getHeight(), 0, 0)));
    }

    @Override
    public int imageWidth(String image) {
        return image(image).map(it -> (int) it.getWidth()).orElse(0);
    }

    @Override
    public int imageHeight(String image) {
        return image(image).map(it -> (int) it.getHeight()).orElse(0);
    }

    @Override
    public void draw(Piece piece) {
        int width = Math.min(piece.sourceWidth(), imageWidth(piece.image()) - piece.sourceX());
        int height = Math.min(piece.sourceHeight(), imageHeight(piece.image()) - piece.sourceY());
        if (width > 0 && height > 0 && piece.sourceX() >= 0 && piece.sourceY() >= 0 && marks.size() <= MAX_MARKS) {
            Cut cut = new Cut(
                    piece.image(), piece.sourceX(), piece.sourceY(), width, height, piece.color(), piece.colorKey());
            double x = piece.x(0, 0);
            double y = piece.y(0, 0);
            add(
                    cuts.computeIfAbsent(cut, this::tinted),
                    new Affine2D(piece.x(1, 0) - x, piece.y(1, 0) - y, piece.x(0, 1) - x, piece.y(0, 1) - y, x, y));
        }
    }

    private Image tinted(Cut cut) {
        int[] pixels = new int[cut.width() * cut.height()];
        WritablePixelFormat<IntBuffer> format = PixelFormat.getIntArgbInstance();
        image(cut.image())
                .orElseThrow()
                .getPixelReader()
                .getPixels(cut.x(), cut.y(), cut.width(), cut.height(), format, pixels, 0, cut.width());
        for (int i = 0; i < pixels.length; i++) {
            int product = 0;
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                product |= ((pixels[i] >>> shift & 0xff) * (cut.color() >>> shift & 0xff) / 0xff) << shift;
            }
            pixels[i] = pixels[i] == cut.colorKey() ? 0 : product;
        }
        WritableImage image = new WritableImage(cut.width(), cut.height());
        image.getPixelWriter().setPixels(0, 0, cut.width(), cut.height(), format, pixels, 0, cut.width());
        return image;
    }

    private void add(Image image, Affine2D unit) {
        for (int corner = 0; corner < 4; corner++) {
            across.accept(unit.x(corner & 1, corner >> 1));
            down.accept(unit.y(corner & 1, corner >> 1));
        }
        marks.add(g -> {
            g.transform(unit.xx(), unit.yx(), unit.xy(), unit.yy(), unit.tx(), unit.ty());
            g.drawImage(image, 0, 0, 1, 1);
        });
    }

    @Override
    public void draw(Shape shape, WorldTransform place) {
        double[] m = place.matrix();
        Affine2D map = new Affine2D(m[0], m[1], m[2], m[3], m[4], m[5]);
        List<Point2D> outline = outline(shape);
        double[] xs =
                outline.stream().mapToDouble(at -> map.x(at.getX(), at.getY())).toArray();
        double[] ys =
                outline.stream().mapToDouble(at -> map.y(at.getX(), at.getY())).toArray();
        Arrays.stream(xs).forEach(across);
        Arrays.stream(ys).forEach(down);
        Color fill = color(shape.fill);
        Color stroke = color(shape.stroke);
        boolean open = shape.kind == Shape.Kind.POLYLINE;
        marks.add(g -> {
            g.setFill(fill);
            g.setStroke(stroke);
            if (open) {
                g.strokePolyline(xs, ys, xs.length);
            } else {
                g.fillPolygon(xs, ys, xs.length);
                g.strokePolygon(xs, ys, xs.length);
            }
        });
    }

    private static List<Point2D> outline(Shape shape) {
        Stream<Point2D> unit = shape.kind == Shape.Kind.ELLIPSE
                ? IntStream.range(0, CORNERS_OF_ELLIPSE)
                        .mapToDouble(i -> 2 * Math.PI * i / CORNERS_OF_ELLIPSE)
                        .mapToObj(angle -> new Point2D((1 + Math.cos(angle)) / 2, (1 + Math.sin(angle)) / 2))
                : Stream.of(new Point2D(0, 0), new Point2D(1, 0), new Point2D(1, 1), new Point2D(0, 1));
        if (shape.kind == Shape.Kind.ELLIPSE || shape.kind == Shape.Kind.RECTANGLE) {
            return unit.map(at -> new Point2D(
                            (at.getX() - shape.pivotX) * shape.width, (at.getY() - shape.pivotY) * shape.height))
                    .toList();
        }
        return shape.kind == Shape.Kind.POINT || shape.points == null
                ? List.of()
                : shape.points.stream()
                        .filter(Objects::nonNull)
                        .map(at -> new Point2D(at.x(), at.y()))
                        .toList();
    }

    private static Color color(String text) {
        int argb = ArgbColors.parse(text);
        return Color.rgb(argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff, (argb >>> 24) / 255.0);
    }

    /** Every file that the thumbnail was made from. */
    Set<FileStamp> sources() {
        return Set.copyOf(read);
    }

    /** A square picture, unless there is nothing to show. Small pixel art is enlarged by a whole number. */
    Optional<Image> paint(int size) {
        double extent = Math.max(across.getMax() - across.getMin(), down.getMax() - down.getMin());
        if (marks.isEmpty() || marks.size() > MAX_MARKS || !(extent > 0 && Double.isFinite(extent))) {
            return Optional.empty();
        }
        double scale = size < extent ? size / extent : Math.floor(size / extent);
        Canvas canvas = new Canvas(size, size);
        GraphicsContext g = canvas.getGraphicsContext2D();
        g.setImageSmoothing(scale < 1 && marks.size() == 1);
        g.setLineWidth(2 / scale);
        g.translate(size / 2.0, size / 2.0);
        g.scale(scale, scale);
        g.translate(-(across.getMin() + across.getMax()) / 2, -(down.getMin() + down.getMax()) / 2);
        for (Consumer<GraphicsContext> mark : marks) {
            g.save();
            mark.accept(g);
            g.restore();
        }
        SnapshotParameters clear = new SnapshotParameters();
        clear.setFill(Color.TRANSPARENT);
        return Optional.of(canvas.snapshot(clear, null));
    }
}
