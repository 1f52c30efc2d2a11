package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.tiled.ExportedEntity.Role;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.values.TypeNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entities of a scene that go into a map, each with what it becomes there. */
final class ExportedScene {
    final World world;

    /** The entity that stands for the map itself; null if the scene has none. */
    final @Nullable ExportedEntity root;

    /** What lies directly in the map. */
    final List<ExportedEntity> top = new ArrayList<>();

    /** The whole scene, in the order of its hierarchy. */
    final Map<String, ExportedEntity> all = new LinkedHashMap<>();

    private final Map<Long, ExportedEntity> byHandle = new HashMap<>();
    private final Map<String, ImportNode> origins;

    /**
     * @param level the name or the id of the one level to take; null for the whole scene
     * @param origins the original map's layers and objects, by entity id
     */
    ExportedScene(World world, @Nullable String level, Map<String, ImportNode> origins) {
        this.world = world;
        this.origins = origins;
        List<ExportedEntity> roots =
                world.hierarchy().roots().stream().map(it -> add(it, null, 0)).toList();
        List<ExportedEntity> maps =
                roots.stream().filter(it -> it.has("TiledMapInfo")).toList();
        List<ExportedEntity> levels =
                all.values().stream().filter(ExportedScene::isLevel).toList();
        if (level != null) {
            root = levels.stream()
                    .filter(it -> it.name.equals(level) || it.id.equals(level))
                    .findFirst()
                    .orElseThrow(() -> ImportTextReader.refusal("there is no level " + level + "; the levels are: "
                            + levels.stream().map(it -> it.name).collect(Collectors.joining(", "))));
        } else if (!maps.isEmpty()) {
            root = maps.stream().filter(it -> it.id.equals("map")).findFirst().orElse(maps.get(0));
        } else {
            root = levels.size() == 1
                    ? levels.get(0)
                    : roots.stream()
                            .filter(ExportedEntity::isImportedMap)
                            .findFirst()
                            .orElse(null);
        }
        if (root != null) {
            top.addAll(root.children);
        }
        if (level == null) {
            roots.forEach(this::addOutside);
        }
        top.forEach(it -> assign(it, false));
    }

    private static boolean isLevel(ExportedEntity entity) {
        return entity.has(LevelBounds.class) || entity.has("LdtkLevelInfo");
    }

    private ExportedEntity add(Entity entity, @Nullable ExportedEntity parent, int depth) {
        if (depth > ResourceLimit.NESTING.value() / 4) {
            throw ImportTextReader.refusal("entities are nested over " + ResourceLimit.NESTING.value() / 4
                    + " deep, which is too deep for a map");
        }
        ExportedEntity added = new ExportedEntity(world, entity, parent);
        all.put(added.id, added);
        byHandle.put(entity.bits(), added);
        world.hierarchy().children(entity).forEach(child -> added.children.add(add(child, added, depth + 1)));
        return added;
    }

    /** Adds what lies beside the root and beside its ancestors. */
    private void addOutside(ExportedEntity entity) {
        if (entity.subtree().noneMatch(it -> it.equals(root))) {
            top.add(entity);
        } else if (!entity.equals(root)) {
            entity.children.forEach(this::addOutside);
        }
    }

    @Nullable
    ExportedEntity find(long handle) {
        return byHandle.get(handle);
    }

    /** The entities that become layers and objects. */
    Stream<ExportedEntity> written() {
        return top.stream().flatMap(ExportedEntity::subtree).filter(it -> it.role != Role.NONE);
    }

    private void assign(ExportedEntity entity, boolean amongObjects) {
        Role own = ownRole(entity, amongObjects);
        entity.children.forEach(child -> assign(child, own == Role.OBJECT || own == Role.OBJECTS));
        if (own != null) {
            entity.role = own;
        } else if (entity.children.stream().anyMatch(it -> it.role.isLayer()) || isLevel(entity)) {
            entity.role = Role.GROUP;
        } else if (entity.children.stream().allMatch(it -> it.role == Role.NONE)
                && !entity.children.isEmpty()
                && entity.components.isEmpty()) {
            entity.role = Role.NONE;
        } else {
            boolean holder = entity.id.matches("layer(-\\d+)?(~\\d+)?")
                    || entity.has("LdtkLayerInfo")
                    || entity.has("TiledLayerInfo")
                    || entity.has(IntGrid.class)
                    || (!entity.children.isEmpty()
                            && entity.components.stream()
                                    .allMatch(
                                            it -> TypeNames.isStandard(it.type().name())));
            entity.role = holder ? Role.OBJECTS : Role.OBJECT;
        }
    }

    /** Null where it depends on what the entity holds. */
    private @Nullable Role ownRole(ExportedEntity entity, boolean amongObjects) {
        if (entity.tiles != null) {
            return Role.TILES;
        }
        ImportNode origin = origins.get(entity.id);
        if (origin != null && entity.id.startsWith("layer") && entity.shape == null) {
            if (entity.sprite != null || origin.text("type").equals("imagelayer")) {
                return entity.sprite == null || origin.text("type").equals("imagelayer") ? Role.IMAGE : Role.OBJECT;
            }
            return origin.text("type").equals("objectgroup") ? Role.OBJECTS : Role.GROUP;
        }
        ExportedEntity parent = entity.parent;
        if (entity.isBackdrop()
                && parent != null
                && (entity.id.startsWith(parent.id + "-at-") || entity.id.equals("background"))) {
            return Role.NONE;
        }
        if (isLevel(entity) || entity.isImportedMap()) {
            return Role.GROUP;
        }
        if (entity.sprite != null) {
            return entity.isBackdrop() && !amongObjects && TiledLayerExporter.isWholeImage(entity)
                    ? Role.IMAGE
                    : Role.OBJECT;
        }
        if (entity.shape == null
                && (entity.has(Tileset.class)
                        || entity.has(TileRules.class)
                        || (entity.id.equals("tilesets") && entity.children.isEmpty()))) {
            return Role.NONE;
        }
        return entity.shape != null || (amongObjects && !entity.has(IntGrid.class)) ? Role.OBJECT : null;
    }
}
