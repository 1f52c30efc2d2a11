package dev.espalier.editor.scene;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.viewport.ImportMarks;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.internal.level.rules.RuleFiles;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.reflect.internal.io.AtomicFile;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Imports an LDtk project as a scene for each level, with shared tileset and rule files and a {@code .world} file for
 * each world. A reference to an entity of another level becomes a link. It blocks on the disk, and writes nothing.
 */
public final class LdtkLevelSplitter {
    private static final String LEVEL = "ldtk.LdtkLevelInfo";
    private static final String WORLD = "ldtk.LdtkWorldInfo";

    /** The files to write, and those of them that are levels. */
    public record Split(Map<Path, byte[]> files, List<Path> levels, List<ArchiveProblem> warnings) {
        /** Writes all the files or none. Unless it may replace them, it refuses files that are there with other content. */
        public void write(boolean replace) throws IOException {
            for (Map.Entry<Path, byte[]> file : files.entrySet()) {
                if (!replace
                        && Files.exists(file.getKey())
                        && !Arrays.equals(Files.readAllBytes(file.getKey()), file.getValue())) {
                    throw new IOException(file.getKey() + " is there already, with other content");
                }
                ProjectWriteGuard.inside(ProjectFiles.around(file.getKey().getParent()), file.getKey());
            }
            for (Path file : files.keySet()) {
                Files.createDirectories(file.getParent());
            }
            AtomicFile.writeAll(files);
        }
    }

    private final Path source;
    private final Path folder;
    private final Value.Struct scene;
    private final Map<String, Value.Struct> entities = new LinkedHashMap<>();
    private final Map<String, Path> fileById = new HashMap<>();
    private final Map<Path, List<Value.Struct>> members = new LinkedHashMap<>();
    private final Set<String> takenNames = new HashSet<>();

    private LdtkLevelSplitter(Path source, Path folder, Value.Struct scene) {
        this.source = source;
        this.folder = folder;
        this.scene = scene;
        scene.get("entities")
                .asList()
                .forEach(entity -> entities.put(entity.asStruct().get("id").asText(), entity.asStruct()));
    }

    public static Split split(Path project, Path folder) throws IOException {
        Path target = folder.toAbsolutePath().normalize();
        LevelImporter.Read read = LevelImporter.readFor(project, target.resolve("level.scene.json"));
        if (!read.importedFrom().equals("ldtk")) {
            throw new IOException(project + " is not an LDtk project, and only those are written to a folder");
        }
        Value.Struct scene = JsonValueReader.parse(new String(read.archive(), StandardCharsets.UTF_8))
                .asStruct();
        return new LdtkLevelSplitter(project.toAbsolutePath().normalize(), target, scene).run(read.warnings());
    }

    private Split run(List<ArchiveProblem> warnings) throws IOException {
        entities.forEach(this::assignFile);
        Map<Path, byte[]> files = new LinkedHashMap<>();
        Map<String, List<TiledWorldFile.Entry>> worlds = new LinkedHashMap<>();
        List<Path> levels = new ArrayList<>();
        members.forEach((file, own) -> {
            Value.Struct top = own.get(0);
            List<Value.Struct> written = new ArrayList<>(own);
            written.set(0, has(top, LEVEL) ? asLevel(top) : top.without("parent"));
            written.replaceAll(entity ->
                    entity.with("components", linked(entity.get("components").asStruct(), file)));
            files.put(file, encode(written, file));
            if (has(top, LEVEL)) {
                levels.add(file);
                worlds.computeIfAbsent(top.get("parent").asText(), first -> new ArrayList<>())
                        .add(new TiledWorldFile.Entry(
                                file,
                                number(top, "Transform2D", "x"),
                                number(top, "Transform2D", "y"),
                                number(top, "Shape", "width"),
                                number(top, "Shape", "height"),
                                false));
            }
        });
        for (Map.Entry<String, List<TiledWorldFile.Entry>> placed : worlds.entrySet()) {
            Value.Struct world = Objects.requireNonNull(entities.get(placed.getKey()));
            TiledWorldFile file = TiledWorldFile.empty(freeFile("", world, TiledWorldFile.ENDING))
                    .with(placed.getValue());
            if (component(world, WORLD).get("worldLayout").equals(Value.of("GridVania"))) {
                file = file.withGrid(number(world, WORLD, "worldGridWidth"), number(world, WORLD, "worldGridHeight"));
            }
            files.put(file.file(), file.bytes());
        }
        return new Split(files, levels, warnings);
    }

    /** Parents come before their children. The project, its worlds and its folders get no file. */
    private void assignFile(String id, Value.Struct entity) {
        Path file = entity.get("parent") instanceof Value.Text parent ? fileById.get(parent.value()) : null;
        if (file == null && has(entity, LEVEL)) {
            file = freeFile("", entity, ".scene.json");
        } else if (file == null && has(entity, "Tileset")) {
            file = freeFile("tilesets/", entity, TilesetFiles.ENDING);
        } else if (file == null && has(entity, "TileRules")) {
            file = freeFile("rules/", entity, RuleFiles.ENDING);
        }
        if (file != null) {
            fileById.put(id, file);
            members.computeIfAbsent(file, first -> new ArrayList<>()).add(entity);
        }
    }

    /** The names also differ on a file system that ignores case. */
    private Path freeFile(String subfolder, Value.Struct entity, String ending) {
        String stem = (entity.has("name") ? entity.get("name") : entity.get("id"))
                .asText()
                .replaceAll("[^\\p{L}\\p{N}_-]", "_");
        String name = subfolder + stem + ending;
        for (int attempt = 2; !takenNames.add(name.toLowerCase(Locale.ROOT)); attempt++) {
            name = subfolder + stem + "-" + attempt + ending;
        }
        return folder.resolve(name);
    }

    /** A level as the root of its own file, at the origin, and marked and mirrored as the project's root is. */
    private Value.Struct asLevel(Value.Struct level) {
        Value.Struct root = entities.values().iterator().next();
        Value.Struct ground = component(level, "Shape");
        Value.Struct bounds = Value.struct()
                .put("width", ground.get("width"))
                .put("height", ground.get("height"))
                .put("background", ground.get("fill"))
                .build();
        Value.Struct components = level.get("components")
                .asStruct()
                .without("Shape")
                .without(ImportMarks.BACKDROP)
                .with("LevelBounds", bounds)
                .with(
                        ImportMarks.LDTK_PROJECT,
                        ValueTrees.EMPTY.with(
                                "iid", component(root, ImportMarks.LDTK_PROJECT).get("iid")))
                .with("Transform2D", ValueTrees.EMPTY);
        if (number(root, "Transform2D", "scaleY") < 0) {
            components = components.with(
                    "Transform2D", component(root, "Transform2D").with("y", ground.get("height")));
        }
        return level.without("parent").with("components", components);
    }

    /** Turns the references that leave a file into links and paths, relative to the LDtk project like every other path. */
    private Value linked(Value.Struct components, Path file) {
        Value.Struct result = components;
        if (components.get("TileLayer") instanceof Value.Struct layer) {
            List<Value> tilesets = layer.get("tilesets").asList().stream()
                    .map(link -> (Value) asPath(link.asStruct(), "entity", "file"))
                    .toList();
            result = result.with("TileLayer", layer.with("tilesets", Value.items(tilesets)));
        }
        if (components.get("AutoTiles") instanceof Value.Struct automatic) {
            result = result.with("AutoTiles", asPath(automatic, "rules", "rulesFile"));
        }
        return ValueTrees.mapRefs(
                result,
                ref -> file.equals(fileById.get(ref.target()))
                        ? ref
                        : new LinkTarget(pathTo(ref), ref.target()).toValue());
    }

    private Value.Struct asPath(Value.Struct holder, String entityField, String pathField) {
        return holder.get(entityField) instanceof Value.Ref ref
                ? holder.with(entityField, Value.ofNull()).with(pathField, Value.of(pathTo(ref)))
                : holder;
    }

    private String pathTo(Value.Ref target) {
        return FileLinks.between(
                source.toUri(),
                Objects.requireNonNull(fileById.get(target.target())).toUri().toString());
    }

    /** Saves only the entities, so that the file leaves out the types that other levels need. */
    private byte[] encode(List<Value.Struct> own, Path file) {
        byte[] text = scene.with("entities", Value.items(own)).toString().getBytes(StandardCharsets.UTF_8);
        try (World world =
                ArchiveFiles.open(text, source.toUri(), source.toString()).world()) {
            WorldAccess access = WorldInternals.inside(world);
            List<Long> root = List.of(access.tree().children(HandleBits.NONE, 0, 1)[0]);
            return new WorldCopy(access, new SaveScope(root, true, null, false))
                    .encode(SceneFormat.NAME, file.toUri(), PrefabForm.LINKED)
                    .bytes();
        }
    }

    private static boolean has(Value.Struct entity, String type) {
        return entity.get("components").asStruct().has(type);
    }

    private static Value.Struct component(Value.Struct entity, String type) {
        return entity.get("components").asStruct().get(type).asStruct();
    }

    private static double number(Value.Struct entity, String type, String field) {
        return component(entity, type).get(field).asDouble();
    }
}
