package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.viewport.ImportMarks;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entity of a scene that is being written as a map. */
final class ExportedEntity {
    /** What an entity becomes. */
    enum Role {
        GROUP("group"),
        TILES("tilelayer"),
        OBJECTS("objectgroup"),
        IMAGE("imagelayer"),
        OBJECT("object"),
        /** A tileset, a folder of them, or something that the importer made up. */
        NONE("");

        final String kind;

        Role(String kind) {
            this.kind = kind;
        }

        boolean isLayer() {
            return this != OBJECT && this != NONE;
        }
    }

    /** A component other than those that have a field here. */
    record Component(TypeDef type, Value value) {}

    final String id;
    final String name;
    final Entity entity;
    final @Nullable ExportedEntity parent;
    final List<ExportedEntity> children = new ArrayList<>();
    final List<Component> components = new ArrayList<>();

    /** The file that its paths are relative to. */
    final @Nullable String source;

    /** From its own space to the world's. */
    final Affine2D place;

    final @Nullable Sprite sprite;
    final @Nullable Shape shape;
    final @Nullable TileLayer tiles;
    Role role = Role.NONE;

    private final World world;

    ExportedEntity(World world, Entity entity, @Nullable ExportedEntity parent) {
        this.world = world;
        this.entity = entity;
        this.parent = parent;
        LocalWorld inside = WorldInternals.inside(world);
        EntityOrigin origin = inside.entities().origin(entity.bits());
        id = origin == null ? HandleBits.text(entity.bits()) : origin.id();
        name = Objects.toString(world.hierarchy().name(entity), "");
        source = AssetUriResolver.sourceOf(inside, entity.bits());
        Transform2D own = Objects.requireNonNullElseGet(find(Transform2D.class), Transform2D::new);
        place = (parent == null ? Affine2D.IDENTITY : parent.place)
                .times(Affine2D.of(own.x, own.y, own.rotation, own.scaleX, own.scaleY));
        Sprite picture = find(Sprite.class);
        sprite = picture == null || (Objects.toString(picture.image, "").isEmpty() && !id.startsWith("object"))
                ? null
                : picture;
        shape = find(Shape.class);
        tiles = find(TileLayer.class);
        for (PoolAccess pool : inside.poolsOf(entity.bits())) {
            if (!LayerCells.isLayer(pool.type())
                    && !isStandard(pool.type(), "Transform2D Tileset TilesetDetails TileRules")) {
                components.add(new Component(pool.type(), pool.read(entity.bits())));
            }
        }
        components.sort(Comparator.comparing(it -> it.type.name()));
    }

    /** Takes short names with spaces between them. */
    static boolean isStandard(TypeDef type, String names) {
        return (" " + names + " ").contains(" " + type.shortName() + " ") && LayerCells.is(type, type.shortName());
    }

    <T> @Nullable T find(Class<T> type) {
        return world.find(entity, type);
    }

    boolean has(Class<?> type) {
        return find(type) != null;
    }

    boolean has(String shortName) {
        return components.stream().anyMatch(it -> it.type.shortName().equals(shortName));
    }

    /** A component by its short name, as a node; absent if there is none. */
    ImportNode get(String shortName) {
        return ImportNode.root(
                Path.of(""),
                components.stream()
                        .filter(it -> it.type.shortName().equals(shortName))
                        .map(Component::value)
                        .findFirst()
                        .orElse(Value.ofNull()));
    }

    boolean isBackdrop() {
        return components.stream().anyMatch(it -> ImportMarks.marksBackdrop(it.type));
    }

    boolean isImportedMap() {
        return components.stream().anyMatch(it -> ImportMarks.marksMap(it.type));
    }

    /** Itself, and then all below it. */
    Stream<ExportedEntity> subtree() {
        List<ExportedEntity> all = new ArrayList<>();
        collect(all);
        return all.stream();
    }

    private void collect(List<ExportedEntity> all) {
        all.add(this);
        children.forEach(child -> child.collect(all));
    }

    boolean isDrawn() {
        return role != Role.NONE && (tiles != null || sprite != null || (shape != null && role == Role.OBJECT));
    }

    int order() {
        return tiles != null ? tiles.order : sprite != null ? sprite.order : shape != null ? shape.order : 0;
    }

    TiledLayerStyle style() {
        if (tiles != null) {
            return new TiledLayerStyle(tiles.opacity, tiles.visible, ArgbColors.parse(tiles.tint));
        }
        if (sprite != null) {
            return new TiledLayerStyle(sprite.opacity, sprite.visible, ArgbColors.parse(sprite.tint));
        }
        return shape != null
                ? new TiledLayerStyle(shape.opacity, shape.visible, ArgbColors.WHITE)
                : TiledLayerStyle.PLAIN;
    }
}
