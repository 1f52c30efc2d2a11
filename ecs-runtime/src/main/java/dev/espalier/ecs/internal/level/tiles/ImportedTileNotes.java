package dev.espalier.ecs.internal.level.tiles;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts the untyped tile data that the importers of earlier releases stored. A part that does not fit is skipped. */
public final class ImportedTileNotes {
    public static final String TILED_NOTES = "tiled.TileNotes";
    public static final String LDTK_NOTES = "ldtk.TileNotes";
    public static final String TILED_INFO = "tiled.TiledTilesetInfo";

    private final Schema schema;
    private final Map<Integer, TileInfo> tiles = new TreeMap<>();
    private final TilesetDetails details = new TilesetDetails();

    /** The schema says which texts are paths or colours, where the file declared that. */
    ImportedTileNotes(Schema schema) {
        this.schema = schema;
    }

    static boolean isSource(String type) {
        return type.equals(TILED_NOTES) || type.equals(LDTK_NOTES) || type.equals(TILED_INFO);
    }

    void add(String type, Value component) {
        switch (type) {
            case TILED_NOTES -> structs(struct(component).get("tiles")).forEach(this::addTiledTile);
            case TILED_INFO ->
                structs(struct(component).get("terrains")).forEach(set -> addTerrainSet(set, struct(component)));
            default -> addLdtk(struct(component));
        }
    }

    TilesetDetails finish() {
        tiles.values().stream().filter(tile -> !tile.isPlain()).forEach(details.tiles::add);
        return details;
    }

    private void change(Value id, UnaryOperator<TileInfo> change) {
        int number = (int) number(id, -1);
        if (number >= 0) {
            tiles.put(number, change.apply(tiles.getOrDefault(number, TileInfo.of(number))));
        }
    }

    private void addLdtk(Value.Struct notes) {
        structs(notes.get("customData"))
                .forEach(it -> change(it.get("tileId"), tile -> tile.withCustomData(text(it.get("data")))));
        for (Value.Struct tag : structs(notes.get("enumTags"))) {
            for (Value id : items(tag.get("tileIds"))) {
                change(
                        id,
                        tile -> tile.withTags(
                                Stream.concat(tile.tags().stream(), Stream.of(text(tag.get("enumValueId"))))
                                        .toList()));
            }
        }
    }

    private void addTiledTile(Value.Struct note) {
        Value.Struct layer = struct(note.get("shapeLayer"));
        change(
                note.get("id"),
                tile -> tile.withClass(text(note.get("class")), properties(note, "TiledTileProperties"))
                        .withWeight((float) number(note.get("probability"), 1))
                        .withFrames(structs(note.get("animation")).stream()
                                .map(it -> new TileFrame(
                                        (int) number(it.get("tile"), 0), (int) number(it.get("millis"), 0)))
                                .toList())
                        .withShapes(structs(note.get("shapes")).stream()
                                .map(shape -> TiledTileConventions.inLayer(
                                        shape(shape),
                                        text(layer.get("class")),
                                        properties(layer, "TiledColliderProperties")))
                                .toList()));
    }

    private TileShape shape(Value.Struct shape) {
        return new TileShape(
                Arrays.stream(Shape.Kind.values())
                        .filter(kind -> kind.name().equals(text(shape.get("kind"))))
                        .findAny()
                        .orElse(Shape.Kind.RECTANGLE),
                (float) number(shape.get("x"), 0),
                (float) number(shape.get("y"), 0),
                (float) number(shape.get("width"), 0),
                (float) number(shape.get("height"), 0),
                (float) number(shape.get("rotation"), 0),
                structs(shape.get("points")).stream()
                        .map(it -> new Shape.Vertex((float) number(it.get("x"), 0), (float) number(it.get("y"), 0)))
                        .toList(),
                (int) number(shape.get("id"), 0),
                text(shape.get("name")),
                text(shape.get("class")),
                properties(shape, "TiledColliderProperties"),
                shape.get("visible").equals(Value.of(false)));
    }

    private void addTerrainSet(Value.Struct set, Value.Struct info) {
        List<TerrainType> terrains = new ArrayList<>();
        for (Value.Struct color : structs(set.get("colors"))) {
            terrains.add(new TerrainType(
                    terrains.size() + 1,
                    text(color.get("name")),
                    TiledTileConventions.color(text(color.get("color")), terrains.size() + 1),
                    (float) number(color.get("probability"), 1),
                    (int) number(color.get("tile"), -1),
                    text(color.get("class")),
                    properties(color, "TiledTerrainProperties")));
        }
        String name = TiledTileConventions.freeSetName(text(set.get("name")), details);
        details.terrainSets.add(new TerrainSet(
                name,
                TiledTileConventions.kind(text(set.get("type"))),
                false,
                terrains,
                info.get("hflip").equals(Value.of(true)),
                info.get("vflip").equals(Value.of(true)),
                info.get("rotate").equals(Value.of(true)),
                info.get("preferuntransformed").equals(Value.of(true)),
                (int) number(set.get("tile"), -1),
                text(set.get("class")),
                properties(set, "TiledTerrainProperties"),
                List.of()));
        for (Value.Struct tile : structs(set.get("tiles"))) {
            int[] clockwise = items(tile.get("colors")).stream()
                    .mapToInt(it -> (int) number(it, 0))
                    .toArray();
            TerrainTile marked = TiledTileConventions.marks(name, (int) number(tile.get("tile"), 0), clockwise);
            details.terrainTiles.add(marked);
        }
    }

    private List<TileProperty> properties(Value.Struct holder, String type) {
        return members(struct(holder.get("properties")), schema.find("tiled.data." + type));
    }

    private List<TileProperty> members(Value.Struct values, @Nullable TypeDef type) {
        List<TileProperty> members = new ArrayList<>();
        values.fields().forEach((name, value) -> {
            FieldDef field = type == null ? null : type.field(name);
            addProperty(name, value, field, field == null ? null : field.kind(), members);
        });
        return members;
    }

    private void addProperty(
            String name, Value value, @Nullable FieldDef field, @Nullable Kind kind, List<TileProperty> into) {
        if (value instanceof Value.Bool flag) {
            into.add(new TileProperty.OfBoolean(name, flag.value()));
        } else if (value instanceof Num number) {
            into.add(
                    number.toString().matches("-?\\d{1,18}")
                            ? new TileProperty.OfInt(name, number.asLong())
                            : new TileProperty.OfFloat(name, Double.parseDouble(number.toString())));
        } else if (value instanceof Value.Text text && !text.value().isEmpty()) {
            into.add(
                    field != null && field.isAssetPath()
                            ? new TileProperty.OfFile(name, text.value())
                            : text.value().matches("#(\\p{XDigit}{2}){3,4}")
                                    ? new TileProperty.OfColor(name, text.value())
                                    : new TileProperty.OfString(name, text.value()));
        } else if (value instanceof Value.Text && field == null) {
            // In declared data, the empty text stands for a property that the tile lacks.
            into.add(new TileProperty.OfString(name, ""));
        } else if (value instanceof Value.Ref ref) {
            into.add(new TileProperty.OfEntity(name, Entity.parse(ref.target())));
        } else if (value instanceof Value.Struct struct) {
            TypeDef type = kind instanceof Kind.Named named ? schema.find(named.type()) : null;
            into.add(new TileProperty.OfGroup(name, members(struct, type)));
        } else if (value instanceof Value.Items list
                && (field == null || !list.items().isEmpty())) {
            List<TileProperty> items = new ArrayList<>();
            list.items()
                    .forEach(it ->
                            addProperty("", it, field, kind instanceof Kind.ListOf of ? of.item() : null, items));
            into.add(new TileProperty.OfGroup(name, items));
        }
    }

    private static Value.Struct struct(Value value) {
        return value instanceof Value.Struct struct ? struct : ValueTrees.EMPTY;
    }

    private static List<Value> items(Value value) {
        return value instanceof Value.Items list ? list.items() : List.of();
    }

    private static List<Value.Struct> structs(Value value) {
        return items(value).stream()
                .filter(Value.Struct.class::isInstance)
                .map(Value::asStruct)
                .toList();
    }

    private static String text(Value value) {
        return value instanceof Value.Text text ? text.value() : "";
    }

    private static double number(Value value, double absent) {
        return value instanceof Num ? Double.parseDouble(value.toString()) : absent;
    }
}
