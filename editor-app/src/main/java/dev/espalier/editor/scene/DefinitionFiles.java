package dev.espalier.editor.scene;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.scene.importing.DefinitionCollector;
import dev.espalier.editor.scene.importing.EntityDefinition;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.importing.MapDefinitions;
import dev.espalier.editor.scene.ldtk.LdtkEntityDefinitions;
import dev.espalier.editor.scene.tiled.TiledObjectDefinitions;
import dev.espalier.editor.scene.tiled.TmxReader;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.schema.TypeDef;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the entity definitions of a Tiled map or an LDtk project, and writes them as types and prefabs. Blocks. */
public final class DefinitionFiles {
    private static final String PREFAB_FOLDER = "prefabs";
    private static final String PREFAB_ENDING = ".scene.json";

    private DefinitionFiles() {}

    /**
     * What was written.
     *
     * @param kept how many files were there already, and were left as they are
     */
    public record Written(Path folder, int types, int prefabs, int kept) {
        public String summary() {
            return "Added " + DisplayText.count(types, "type", "types") + " and "
                    + DisplayText.count(prefabs, "prefab", "prefabs") + " to " + folder.getFileName()
                    + (kept == 0 ? "" : "; kept " + DisplayText.count(kept, "file that exists", "files that exist"));
        }
    }

    /** There are none for a file that is not a map. */
    public static MapDefinitions read(Path file) {
        Path map = file.toAbsolutePath().normalize();
        byte[] bytes = ArchiveFiles.read(map);
        DefinitionCollector collector = new DefinitionCollector(map);
        ImportNode root =
                ImportTextReader.isXml(bytes) ? TmxReader.read(map, bytes) : ImportTextReader.json(map, bytes);
        if (root.has("defs")) {
            LdtkEntityDefinitions.read(root, collector);
        } else if (root.has("layers")) {
            TiledObjectDefinitions.read(root, collector);
        }
        return collector.finish();
    }

    /** The name of a definition's prefab, without its ending. */
    public static String prefabName(String definition) {
        return definition.replaceAll("[^\\p{L}\\p{N}_ -]+", "_");
    }

    /**
     * Writes into the project that a folder lies in. With no project it writes only the prefabs, below that folder.
     * No file is replaced.
     */
    public static Written write(MapDefinitions definitions, Path folder) throws IOException {
        Project project = ProjectFiles.around(folder).orElse(null);
        Path top = project == null ? folder : project.folder();
        Path prefabs = (project == null ? folder : project.assets()).resolve(PREFAB_FOLDER);
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        for (EntityDefinition entity : definitions.entities()) {
            String name = prefabName(entity.name());
            Path file = prefabs.resolve(name + PREFAB_ENDING);
            // A template and a class may share a name, and a file system may ignore case.
            for (int number = 2; isTaken(contents.keySet(), file); number++) {
                file = prefabs.resolve(name + " " + number + PREFAB_ENDING);
            }
            contents.put(
                    project == null
                            ? ProjectWriteGuard.inside(top, file)
                            : ProjectWriteGuard.inside(Optional.of(project), file),
                    prefab(entity, definitions.map(), file));
        }
        int total = contents.size();
        contents.keySet().removeIf(Files::exists);
        int types = 0;
        if (project != null) {
            for (TypeDef type : definitions.types()) {
                // The game's own class takes the place of a type with its short name.
                if (project.gameTypes().candidates(type.shortName()).isEmpty()) {
                    total++;
                    if (!Files.exists(ProjectFiles.typeFile(project, type.name()))) {
                        ProjectFiles.writeType(project, type);
                        types++;
                    }
                }
            }
        }
        for (Map.Entry<Path, byte[]> file : contents.entrySet()) {
            Files.createDirectories(prefabs);
            ArchiveFiles.write(file.getKey(), file.getValue());
        }
        return new Written(top, types, contents.size(), total - types - contents.size());
    }

    private static boolean isTaken(Set<Path> files, Path file) {
        return files.stream().anyMatch(other -> other.toString().equalsIgnoreCase(file.toString()));
    }

    private static byte[] prefab(EntityDefinition entity, Path map, Path file) {
        try (World world = ArchiveFiles.open(
                        entity.scene().getBytes(StandardCharsets.UTF_8), map.toUri(), entity.name())
                .world()) {
            return new WorldCopy(WorldInternals.inside(world), new SaveScope(null, true, null, false))
                    .encode(SceneFormat.NAME, file.toUri())
                    .bytes();
        }
    }
}
