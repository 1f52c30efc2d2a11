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
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.actions.PlaceableContent;
import dev.espalier.editor.panels.assets.actions.PrefabFileContents;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ImageFileDecoder;
import dev.espalier.editor.panels.viewport.render.ShapePainter;
import dev.espalier.editor.panels.viewport.render.TintedCut;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import dev.espalier.editor.ui.theme.FxColors;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.ValueException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import javafx.scene.SnapshotParameters;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;

/** Renders a file's thumbnail. The content is collected on any thread and then painted on the UI thread. */
public final class ThumbnailRenderer implements Renderer {
    /** A larger scene takes too long to load and paint for what a thumbnail would show of it. */
    private static final long MAX_SCENE_BYTES = 1 << 20;

    private static final int MAX_MARKS = 10_000;
    private static final double THINNEST_LINE = 2;
    private static final BoundingRect UNIT_SQUARE = new BoundingRect(0, 0, 1, 1);

    /** Each draws one thing, given the map from the world to the canvas. */
    private final List<BiConsumer<GraphicsContext, Affine2D>> marks = new ArrayList<>();

    private final Map<String, Optional<Image>> images = new HashMap<>();
    private final Map<TintedCut, Image> cuts = new HashMap<>();
    private final Set<FileStamp> read = new HashSet<>();
    private BoundingRect bounds = BoundingRect.EMPTY;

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

    /** Blocks. */
    public static ThumbnailRenderer of(PlaceableContent content, List<TypeDef> types) {
        Path file = content.file();
        return content.isCopied()
                ? new ThumbnailRenderer(file, content.scene(), types)
                : new ThumbnailRenderer(new AssetFile(FileStamp.of(file), AssetFile.Kind.of(file)), types);
    }

    private ThumbnailRenderer(Path base, String scene, List<TypeDef> types) {
        scene(base, scene.getBytes(StandardCharsets.UTF_8), types);
    }

    private void scene(AssetFile asset, List<TypeDef> types) {
        if (asset.stamp().size() <= MAX_SCENE_BYTES) {
            scene(asset.file(), ArchiveFiles.read(asset.file()), types);
        }
    }

    private void scene(Path file, byte[] bytes, List<TypeDef> types) {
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
            FileStamp.ofUri(uri).ifPresent(read::add);
            try {
                return Optional.of(ImageFileDecoder.read(uri));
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
            BoundingRect source = new BoundingRect(
                    piece.sourceX(), piece.sourceY(), piece.sourceX() + width, piece.sourceY() + height);
            image(ImageFileDecoder.keyed(piece.image(), piece.colorKey()))
                    .map(sheet -> cuts.computeIfAbsent(
                            new TintedCut(sheet, source, FxColors.of(piece.color())), TintedCut::image))
                    .ifPresent(picture -> add(picture, ShapePainter.unit(piece, false)));
        }
    }

    private void add(Image image, Affine2D unit) {
        bounds = bounds.union(UNIT_SQUARE.through(unit));
        marks.add((g, toCanvas) -> ShapePainter.picture(g, image, toCanvas.times(unit)));
    }

    @Override
    public void draw(Shape shape, WorldTransform place) {
        double[] m = place.matrix();
        // The world is this renderer's own copy.
        shape.points = shape.points == null
                ? List.of()
                : shape.points.stream().filter(Objects::nonNull).toList();
        ViewportFigure.OfShape figure =
                ViewportFigure.OfShape.of(0, new Affine2D(m[0], m[1], m[2], m[3], m[4], m[5]), shape);
        // A point's pin would cover much of so small a picture.
        if (!figure.isPoint()) {
            bounds = bounds.union(figure.bounds());
            marks.add((g, toCanvas) -> ShapePainter.shape(g, figure, toCanvas.times(figure.world()), THINNEST_LINE));
        }
    }

    /** Every file that the thumbnail was made from. */
    Set<FileStamp> sources() {
        return Set.copyOf(read);
    }

    /** Paints the content, given the map from its own space to the canvas. */
    public void paint(GraphicsContext g, Affine2D toCanvas) {
        for (BiConsumer<GraphicsContext, Affine2D> mark : marks) {
            g.save();
            mark.accept(g, toCanvas);
            g.restore();
        }
    }

    /** A square picture, unless there is nothing to show. Small pixel art is enlarged by a whole number. */
    Optional<Image> paint(int size) {
        double extent = Math.max(bounds.width(), bounds.height());
        if (marks.isEmpty() || marks.size() > MAX_MARKS || !(extent > 0 && Double.isFinite(extent))) {
            return Optional.empty();
        }
        double scale = size < extent ? size / extent : Math.floor(size / extent);
        Canvas canvas = new Canvas(size, size);
        GraphicsContext g = canvas.getGraphicsContext2D();
        g.setImageSmoothing(scale < 1 && marks.size() == 1);
        Affine2D toCanvas = new Affine2D(
                scale, 0, 0, scale, size / 2.0 - scale * bounds.centerX(), size / 2.0 - scale * bounds.centerY());
        paint(g, toCanvas);
        SnapshotParameters clear = new SnapshotParameters();
        clear.setFill(Color.TRANSPARENT);
        return Optional.of(canvas.snapshot(clear, null));
    }
}
