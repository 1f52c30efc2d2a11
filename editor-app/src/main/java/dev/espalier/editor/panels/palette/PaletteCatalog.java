package dev.espalier.editor.panels.palette;

import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.AssetIndex;
import dev.espalier.editor.panels.assets.actions.PlaceableContent;
import dev.espalier.editor.scene.DefinitionFiles;
import dev.espalier.editor.scene.importing.DefinitionCollector;
import dev.espalier.editor.scene.importing.EntityDefinition;
import dev.espalier.editor.scene.importing.MapDefinitions;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Lists what a palette offers: a map's definitions, the prefabs, and the designers' types that have neither. */
final class PaletteCatalog {
    private static final int MARKER_PIXELS = 16;

    private PaletteCatalog() {}

    /** Where a definition has become a prefab, a scene is offered the prefab and a map the definition. */
    static List<PaletteEntry> of(
            Optional<MapDefinitions> definitions,
            Optional<AssetIndex> files,
            Optional<Project> project,
            boolean forMap) {
        List<PaletteEntry> defined =
                new ArrayList<>(definitions.map(PaletteCatalog::defined).orElse(List.of()));
        List<TypeDef> own =
                project.map(it -> List.copyOf(it.ownTypes().values())).orElse(List.of());
        List<PaletteEntry> prefabs =
                new ArrayList<>(files.map(it -> prefabs(it, own)).orElse(List.of()));
        Set<String> preferred = names(forMap ? defined : prefabs);
        (forMap ? prefabs : defined).removeIf(entry -> preferred.contains(key(entry.name())));
        List<PaletteEntry> all = new ArrayList<>(defined);
        all.addAll(prefabs);
        Set<String> covered = names(all);
        own.forEach(type -> type.fields()
                .forEach(field ->
                        KindQueries.eachName(field.kind(), held -> covered.add(key(TypeNames.shorten(held))))));
        own.stream()
                .filter(type -> type.form() == TypeDef.Form.STRUCT && !covered.contains(key(type.shortName())))
                .forEach(type -> all.add(marker(type, project.orElseThrow())));
        return all;
    }

    private static String key(String name) {
        return DefinitionFiles.prefabName(name).toLowerCase(Locale.ROOT);
    }

    private static Set<String> names(List<PaletteEntry> entries) {
        return entries.stream().map(entry -> key(entry.name())).collect(Collectors.toCollection(HashSet::new));
    }

    private static List<PaletteEntry> defined(MapDefinitions definitions) {
        Schema types = Schema.of(definitions.types());
        return definitions.entities().stream()
                .sorted(Comparator.comparing(EntityDefinition::group, String.CASE_INSENSITIVE_ORDER))
                .map(it -> new PaletteEntry(
                        new PlaceableContent(it.name(), definitions.map(), it.scene()),
                        it.group(),
                        it.type().isEmpty() ? null : types.find(it.type()),
                        it.layer()))
                .toList();
    }

    private static List<PaletteEntry> prefabs(AssetIndex index, List<TypeDef> own) {
        Map<String, TypeDef> byName = new HashMap<>();
        own.forEach(type -> byName.put(key(type.shortName()), type));
        return index.files().stream()
                .filter(it -> it.kind() == AssetFile.Kind.SCENE && AssetFile.isAmongPrefabs(index.folder(), it.file()))
                .map(it -> new PaletteEntry(
                        PlaceableContent.of(it.file()), folderOf(index, it), byName.get(key(it.title())), ""))
                .sorted(Comparator.comparing(PaletteEntry::group)
                        .thenComparing(PaletteEntry::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    /** Such as {@code Prefabs / enemies}. */
    private static String folderOf(AssetIndex index, AssetFile prefab) {
        return AssetFile.within(
                        index.folder(), Objects.requireNonNull(prefab.file().getParent()))
                .replaceFirst("(?i)^(.*/)?" + AssetFile.PREFAB_FOLDER + "(?=/|$)", "Prefabs")
                .replace("/", " / ");
    }

    /** A type has no art, so its entity is a small box. */
    private static PaletteEntry marker(TypeDef type, Project project) {
        float pixel = (float) (1 / project.settings().pixelsPerUnit());
        Value.Struct components = Value.struct()
                .put("Transform2D", ValueTrees.EMPTY)
                .put(
                        "Shape",
                        Value.struct()
                                .put("width", Value.of(MARKER_PIXELS * pixel))
                                .put("height", Value.of(MARKER_PIXELS * pixel))
                                .put("strokeWidth", Value.of(pixel))
                                .build())
                .put(type.name(), ValueTrees.EMPTY)
                .build();
        Map<String, TypeDef> known = new HashMap<>();
        project.types().forEach(each -> known.put(each.name(), each));
        String scene = DefinitionCollector.sceneOfOne(
                type.shortName(), components, DefinitionCollector.reachable(List.of(type.name()), known));
        return new PaletteEntry(new PlaceableContent(type.shortName(), project.file(), scene), "Types", type, "");
    }
}
