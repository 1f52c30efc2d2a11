package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.scene.ComponentsByRow.Cell;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.InstanceParts;
import dev.espalier.ecs.internal.feature.prefabs.OverrideFinder;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the prefab instances in an archive, and what each overrides. This is the reverse of {@link PrefabExpander}. */
final class PrefabCollapser implements InstanceParts.Source {
    /** Converts names and values to the form that the scene writes. */
    interface SceneNotation {
        Value component(Cell cell, int row);

        String assetPath(String path, int row);
    }

    /** An instance as the scene stores it, with the scene's ids for references and its names for types. */
    record Instance(String path, PrefabTemplate template, List<PrefabOverride> changes) {}

    private final Archive archive;
    private final ArchiveRows rows;
    private final ComponentsByRow cells;
    private final String[] idByLink;
    private final SceneNotation notation;
    private final Map<Integer, PrefabLink> links = new TreeMap<>();
    private final Map<Integer, InstanceParts> parts = new TreeMap<>();
    private final Map<Integer, Instance> instances = new TreeMap<>();
    private final Map<Integer, List<Long>> children = new HashMap<>();
    private final Set<String> overridden = new HashSet<>();
    private final BitSet inherited = new BitSet();
    private final BitSet ofWorldPrefabs = new BitSet();
    private @Nullable Set<String> mentioned;

    /** Gives the inherited entities their ids in {@code idByLink}. */
    PrefabCollapser(Archive archive, ComponentsByRow cells, String[] idByLink, SceneNotation notation) {
        this.archive = archive;
        this.rows = archive.rows();
        this.cells = cells;
        this.idByLink = idByLink;
        this.notation = notation;
        findLinks();
        if (!links.isEmpty()) {
            findParts();
            renameParts();
            ComponentNormalizer scene = new ComponentNormalizer(ArchiveTypes.withUntyped(archive));
            Map<String, ComponentNormalizer> dialects = new HashMap<>();
            parts.forEach((row, its) -> {
                PrefabLink link = link(row);
                ComponentNormalizer normalizer = dialects.computeIfAbsent(
                        link.base().text(), first -> scene.or(link.template().types()));
                instances.put(row, collapse(row, its, normalizer));
            });
        }
    }

    Map<Integer, Instance> instances() {
        return instances;
    }

    /**
     * Those of an instance's {@link PrefabTemplate#nestedRoots} that the scene overrides, refers to or puts an entity under.
     */
    Map<String, String> mentionedRoots(int row) {
        PrefabTemplate template = link(row).template();
        Map<String, String> roots = new HashMap<>(template.nestedRoots());
        roots.keySet().removeIf(id -> !mentioned().contains(partTarget(row, id)));
        return roots;
    }

    private String partTarget(int row, String part) {
        return part.equals(link(row).template().root()) ? target(row) : target(row) + "/" + part;
    }

    private Set<String> mentioned() {
        if (mentioned == null) {
            Set<String> ids = new HashSet<>();
            for (int row = inherited.nextClearBit(0); row < rows.count(); row = inherited.nextClearBit(row + 1)) {
                ids.add(idByLink[rows.parents()[row]]);
                Instance instance = instances.get(row);
                if (instance == null) {
                    components(row).values().forEach(value -> ValueTrees.eachTarget(value, ids::add));
                    continue;
                }
                for (PrefabOverride change : instance.changes()) {
                    ids.add(partTarget(row, change.part()));
                    ValueTrees.eachTarget(change.value(), ids::add);
                }
            }
            archive.globals()
                    .forEach(global -> ValueTrees.eachTarget(
                            global.value(0),
                            link -> ids.add(idByLink[archive.links().of(link)])));
            mentioned = ids;
        }
        return mentioned;
    }

    /** Whether the row has no entry of its own. */
    boolean isInherited(int row) {
        return inherited.get(row);
    }

    /** Whether the entry of a row that is not an instance lists this component. */
    boolean isWritten(Cell cell, int row) {
        return !cell.type().equals(TypeNames.PREFAB_PART) || ofWorldPrefabs.get(row);
    }

    /** The types to declare. Those that only inherited components need are declared by the prefab. */
    List<TypeDef> declared() {
        Schema all = archive.types();
        if (archive.pools().stream()
                .noneMatch(table -> PrefabLink.OWN_TYPES.contains(table.type().name()))) {
            return List.copyOf(all.types());
        }
        List<TypeDef> used = new ArrayList<>();
        List<TypeDef> needed = new ArrayList<>();
        archive.globals().forEach(global -> needed.add(global.type()));
        for (ComponentTable table : archive.pools()) {
            used.add(table.type());
            boolean written = Arrays.stream(table.rows())
                    .anyMatch(row ->
                            !inherited.get(row) && !instances.containsKey(row) && isWritten(new Cell(table, 0), row));
            if (written || overridden.contains(table.type().name())) {
                needed.add(table.type());
            }
        }
        Set<String> inPools =
                ArchiveTypes.reachable(all, used).stream().map(TypeDef::name).collect(Collectors.toSet());
        Stream<TypeDef> unused = all.types().stream().filter(type -> !inPools.contains(type.name()));
        return ArchiveTypes.reachable(
                all, Stream.concat(needed.stream(), unused).toList());
    }

    private PrefabLink link(int row) {
        return Objects.requireNonNull(links.get(row));
    }

    private void findLinks() {
        Map<String, PrefabLink.Base> bases = new HashMap<>();
        for (ComponentTable table : archive.pools()) {
            for (int cell = 0; table.type().name().equals(TypeNames.PREFAB_INSTANCE) && cell < table.size(); cell++) {
                PrefabLink link = PrefabLink.of(table.value(cell), bases);
                if (link != null) {
                    links.put(table.rows()[cell], link);
                }
            }
        }
    }

    private void findParts() {
        for (int row = 0; row < rows.count(); row++) {
            children.computeIfAbsent(rows.parents()[row] - 1, first -> new ArrayList<>())
                    .add((long) row);
        }
        links.forEach((row, link) -> {
            InstanceParts its = InstanceParts.of(this, row, link.template());
            BitSet marks = link.isFile() ? inherited : ofWorldPrefabs;
            its.entities().values().stream().skip(1).forEach(part -> marks.set(part.intValue()));
            if (link.isFile()) {
                parts.put(row, its);
            }
        });
    }

    /** An entity that was moved out of an instance may still have the id of a part, and then gets another. */
    private void renameParts() {
        Set<String> reserved = new HashSet<>();
        parts.keySet()
                .forEach(row -> link(row).template().nodes().stream()
                        .skip(1)
                        .forEach(node -> reserved.add(target(row) + "/" + node.id())));
        Set<String> taken = new HashSet<>(Arrays.asList(idByLink));
        for (int row = inherited.nextClearBit(0); row < rows.count(); row = inherited.nextClearBit(row + 1)) {
            String wanted = target(row);
            for (int attempt = 2; reserved.contains(target(row)); attempt++) {
                idByLink[row + 1] = taken.add(wanted + "~" + attempt) ? wanted + "~" + attempt : wanted;
            }
        }
        parts.forEach((row, its) -> its.entities().entrySet().stream()
                .skip(1)
                .forEach(part -> idByLink[part.getValue().intValue() + 1] = target(row) + "/" + part.getKey()));
    }

    private Instance collapse(int row, InstanceParts its, ComponentNormalizer normalizer) {
        PrefabLink link = link(row);
        Function<String, Value> keys = its.keys(id -> true);
        OverrideFinder differences = new OverrideFinder(
                normalizer,
                link,
                its.read(normalizer, keys),
                target -> keys.apply(idByLink[archive.links().of(target)]),
                path -> notation.assetPath(path, row));
        String root = PrefabNode.inner(link.template().root());
        Function<String, Value> ids = key -> new Value.Ref(
                key.equals(root)
                        ? target(row)
                        : PrefabNode.isInner(key) ? target(row) + "/" + PrefabNode.bare(key) : PrefabNode.bare(key));
        List<PrefabOverride> changes = new ArrayList<>();
        for (PrefabOverride change : differences.changes()) {
            if (change.kind() == PrefabOverride.Kind.FIELD || change.kind() == PrefabOverride.Kind.COMPONENT) {
                overridden.add(change.component());
            }
            changes.add(change.mapRefs(ids).withComponent(normalizer.shortName(change.component())));
        }
        return new Instance(notation.assetPath(link.path(), row), link.template(), changes);
    }

    @Override
    public long[] children(long row) {
        return children.getOrDefault((int) row, List.of()).stream()
                .mapToLong(Long::longValue)
                .toArray();
    }

    @Override
    public @Nullable String partId(long row) {
        return cells.of((int) row).stream()
                .filter(cell -> cell.type().equals(TypeNames.PREFAB_PART) && !links.containsKey((int) row))
                .findFirst()
                .map(cell -> PrefabLink.partId(cell.value()))
                .orElse(null);
    }

    @Override
    public @Nullable String name(long row) {
        return rows.names()[(int) row];
    }

    @Override
    public Map<String, Value> components(long row) {
        return cells.of((int) row).stream()
                .filter(cell -> !cell.type().equals(TypeNames.PREFAB_PART)
                        && !cell.type().equals(TypeNames.PREFAB_INSTANCE))
                .collect(Collectors.toMap(Cell::type, cell -> notation.component(cell, (int) row)));
    }

    @Override
    public String target(long row) {
        return idByLink[(int) row + 1];
    }
}
