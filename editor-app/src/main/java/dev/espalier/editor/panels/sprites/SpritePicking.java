package dev.espalier.editor.panels.sprites;

import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;

import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.SpriteFrames.Frame;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.panels.viewport.render.ImageFileDecoder;
import dev.espalier.editor.panels.viewport.render.LenientComponentReader;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Opens the sprite picker, and gives its result to the selected sprites or to a new one, as one step of the history. */
public final class SpritePicking {
    private static final String SPRITE = Sprite.class.getSimpleName();
    private static final String FRAMES = SpriteFrames.class.getSimpleName();
    private static final String LABEL = "sprite";

    private final WorldSession session;
    private final Viewport viewport;
    private final Node owner;
    private final Supplier<List<Tileset>> tilesets;
    private final Function<List<String>, CompletableFuture<List<Path>>> assets;

    /**
     * Adds its button to the inspector.
     *
     * @param tilesets with absolute images; they say how their sheets are cut
     * @param assets lists the files with some endings
     */
    public SpritePicking(
            WorldSession session,
            Viewport viewport,
            Node owner,
            Supplier<List<Tileset>> tilesets,
            Function<List<String>, CompletableFuture<List<Path>>> assets) {
        this.session = session;
        this.viewport = viewport;
        this.owner = owner;
        this.tilesets = tilesets;
        this.assets = assets;
        session.fieldActions()
                .offer(new FieldActions.ComponentButton(
                        type -> LayerCells.is(type, SPRITE) || LayerCells.is(type, FRAMES),
                        "Pick from a sheet…",
                        this::pickForSelection));
    }

    public List<EditorCommand> commands() {
        BooleanBinding possible = SessionCapabilities.has(session, "levels").and(session.editable());
        return List.of(
                ENTITY.command("Sprite > New Sprite from a Sheet…", possible, () -> open(List.of())),
                ENTITY.command("Sprite > Pick from a Sheet…", possible, this::pickForSelection));
    }

    private void pickForSelection() {
        session.reportFailure(
                "Pick a sprite", session.details(session.selection().get()).thenAccept(details -> {
                    List<EntityDetail> sprites = details.stream()
                            .filter(it -> component(it.components(), SPRITE) instanceof Value.Struct)
                            .toList();
                    if (sprites.isEmpty()) {
                        session.announce("Select an entity that has a Sprite first.");
                    } else {
                        open(sprites);
                    }
                }));
    }

    private @Nullable String sourceOf(EntityDetail entity) {
        return entity.source() != null
                ? entity.source()
                : viewport.frame().tiling().source();
    }

    /** With an absolute image. */
    private Sprite spriteOf(EntityDetail entity) {
        Sprite sprite = LenientComponentReader.into(
                new Sprite(),
                Sprite.class,
                component(entity.components(), SPRITE).asStruct());
        sprite.image = plain(new AssetUriResolver(sourceOf(entity)).resolve(null, sprite.image));
        return sprite;
    }

    /** One file has one name, whether or not its URI was written with an empty host. */
    private static String plain(String uri) {
        return uri.replace("file:///", "file:/");
    }

    private void open(List<EntityDetail> entities) {
        Map<String, SheetRegions.Grid> grids = new LinkedHashMap<>();
        tilesets.get().stream()
                .filter(it -> !it.image.isEmpty())
                .forEach(it -> grids.put(
                        plain(ImageFileDecoder.withoutKey(it.image)),
                        new SheetRegions.Grid(it.tileWidth, it.tileHeight, it.margin, it.spacing)));
        var unused = assets.apply(SpritePickerDialog.ENDINGS).thenAccept(files -> {
            List<String> offered = Stream.concat(
                            grids.keySet().stream(),
                            files.stream().map(it -> plain(it.toUri().toString())))
                    .distinct()
                    .toList();
            SpritePickerDialog dialog = new SpritePickerDialog(
                    viewport.images(), offered, grids, entities.isEmpty() ? null : spriteOf(entities.get(0)));
            dialog.resultProperty().subscribe((before, pick) -> {
                if (pick != null) {
                    session.reportFailure("Pick a sprite", entities.isEmpty() ? create(pick) : apply(entities, pick));
                }
            });
            Widgets.open(dialog, owner.getScene().getWindow());
        });
    }

    private CompletableFuture<?> create(SpritePick pick) {
        Point2D at = viewport.snapped(viewport.camera().x(), viewport.camera().y());
        double pixels = pixelsPerUnit();
        Frame first = pick.frames().get(0);
        Value.Struct.Builder sprite = Value.struct().put("order", Value.of(topOrder()));
        if (pixels != 1) {
            sprite.put("width", Value.of(first.sourceWidth() / pixels))
                    .put("height", Value.of(first.sourceHeight() / pixels));
        }
        Value.Struct components = Value.struct()
                .put(
                        TypeNames.TRANSFORM,
                        Value.struct()
                                .put("x", Value.of(at.getX()))
                                .put("y", Value.of(at.getY()))
                                .build())
                .put(TypeNames.STANDARD + SPRITE, sprite.build())
                .build();
        List<Edit> edits = new ArrayList<>(List.of(Edit.create(LABEL, SPRITE, null, components)));
        edits.addAll(edits(
                "$" + LABEL, Value.struct().build(), viewport.frame().tiling().source(), pick, 1 / pixels));
        return session.edit("Create a sprite", edits)
                .thenAccept(done -> session.selection()
                        .jumpTo(Objects.requireNonNull(done.created().get(LABEL))));
    }

    /** The order at which a new sprite is covered by no tile layer and no other sprite. */
    private int topOrder() {
        IntStream layers = viewport.frame().tiling().layers().stream()
                .filter(layer -> !layer.numbers())
                .mapToInt(TileLayerSummary.Layer::order);
        IntStream sprites = viewport.frame().nodes().stream()
                .map(LevelNode::sprite)
                .mapToInt(sprite -> sprite == null ? 0 : sprite.order);
        return IntStream.concat(layers, sprites).reduce(0, Math::max);
    }

    private CompletableFuture<?> apply(List<EntityDetail> entities, SpritePick pick) {
        return session.edit(
                "Pick a sprite",
                entities.stream()
                        .flatMap(it ->
                                edits(it.entity(), it.components(), sourceOf(it), pick, 1 / pixelsPerUnit()).stream())
                        .toList());
    }

    private double pixelsPerUnit() {
        return session.project()
                .getValue()
                .map(it -> it.settings().pixelsPerUnit())
                .orElse(1.0);
    }

    /** Under its full name if the game has a class with the same short one. */
    private static Value component(Value.Struct components, String type) {
        return components.get(components.has(TypeNames.STANDARD + type) ? TypeNames.STANDARD + type : type);
    }

    private static List<Edit> edits(
            String entity, Value.Struct components, @Nullable String source, SpritePick pick, double pixelSize) {
        Frame first = pick.frames().get(0);
        UnaryOperator<String> relative = uri -> source == null ? uri : FileLinks.between(URI.create(source), uri);
        Map<String, Value> fields = new LinkedHashMap<>(
                rectangle(relative.apply(first.image()), first).build().fields());
        // A sprite with a size of its own keeps its scale.
        if (component(components, SPRITE) instanceof Value.Struct stored
                && component(components, NineSlice.class.getSimpleName()).isNull()) {
            Sprite old = LenientComponentReader.into(new Sprite(), Sprite.class, stored);
            if (old.width > 0 && old.sourceWidth > 0) {
                fields.put("width", Value.of((double) old.width / old.sourceWidth * first.sourceWidth()));
            }
            if (old.height > 0 && old.sourceHeight > 0) {
                fields.put("height", Value.of((double) old.height / old.sourceHeight * first.sourceHeight()));
            }
        }
        List<Edit> edits = new ArrayList<>();
        fields.forEach((key, value) -> edits.add(
                Edit.set(entity, TypeNames.STANDARD + SPRITE, FieldPath.root().key(key), value)));
        if (pick.frames().size() > 1) {
            List<Value> frames = pick.frames().stream()
                    .<Value>map(it -> rectangle(it.image().equals(first.image()) ? "" : relative.apply(it.image()), it)
                            .put("millis", it.millis())
                            .build())
                    .toList();
            edits.add(Edit.put(
                    entity,
                    TypeNames.STANDARD + FRAMES,
                    Value.struct().put("frames", Value.items(frames)).build()));
        } else if (!component(components, FRAMES).isNull()) {
            edits.add(Edit.remove(entity, TypeNames.STANDARD + FRAMES));
        }
        NineSlice slices = pick.slices();
        if (slices != null) {
            Value borders = Value.struct()
                    .put("left", slices.left)
                    .put("top", slices.top)
                    .put("right", slices.right)
                    .put("bottom", slices.bottom)
                    .put("pixelSize", Value.of(pixelSize))
                    .build();
            edits.add(Edit.put(entity, TypeNames.STANDARD + NineSlice.class.getSimpleName(), borders));
        }
        return edits;
    }

    private static Value.Struct.Builder rectangle(String image, Frame frame) {
        return Value.struct()
                .put("image", image)
                .put("sourceX", frame.sourceX())
                .put("sourceY", frame.sourceY())
                .put("sourceWidth", frame.sourceWidth())
                .put("sourceHeight", frame.sourceHeight());
    }
}
