package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.PreMigrationValues;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.migration.StoredClassFinder;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the prefabs of one load, each once. A path here is relative to the folder of the scene that is loaded. */
public final class PrefabFinder {

    /** Reads linked files. */
    public interface Files {
        Files NONE = (path, limits) -> null;

        /** As {@link #NONE}, for a stream that has not been given a resolver. */
        Files UNRESOLVED = (path, limits) -> null;

        /** Null if there is no such file. */
        byte @Nullable [] read(String path, LoadLimits limits);
    }

    /**
     * A prefab, or a placeholder for one.
     *
     * @param faults what is wrong with it, in words
     * @param losses those of them for which something was left out
     * @param gap the first of them for which a game refuses it
     * @param broken whether its file is there and cannot be used
     */
    record Found(
            PrefabLink.Base base,
            List<String> faults,
            Set<String> losses,
            @Nullable String gap,
            boolean broken) {
        static Found missing(String why, boolean broken) {
            return new Found(PrefabLink.Base.of(PrefabTemplate.MISSING), List.of(why), Set.of(), why, broken);
        }
    }

    private final Files files;
    private final Schema known;
    private final boolean lenient;
    private final Map<String, Found> found = new HashMap<>();
    private final Map<String, byte[]> sources = new TreeMap<>();
    private final List<String> reading = new ArrayList<>();
    private final Set<String> carried = new TreeSet<>();
    private final Set<String> absent = new HashSet<>();
    private final Map<String, Long> sizes = new HashMap<>();
    private final Map<String, Value> formerValues = new HashMap<>();
    private @Nullable Registry migrations;
    private boolean metUntyped;

    /**
     * @param known the world's types, which identify references and asset paths in components that a prefab leaves
     *     untyped
     * @param lenient whether a broken prefab is a placeholder, like a missing one, and not an error
     */
    public PrefabFinder(Files files, Schema known, boolean lenient) {
        this.files = files;
        this.known = known;
        this.lenient = lenient;
    }

    /** Lets it run these migrations, where a scene and its prefabs were saved at different versions of a type. */
    public PrefabFinder migratingBy(@Nullable Registry registry) {
        migrations = registry;
        return this;
    }

    /** Returns a finder that finds only the prefabs embedded in a scene. */
    public static PrefabFinder offline() {
        return new PrefabFinder(Files.NONE, PrefabTemplate.NO_TYPES, false);
    }

    /** The files that were read. */
    public Set<String> paths() {
        return sources.keySet();
    }

    /** Whether knowing more types could change the result, as where a prefab had an untyped component. */
    public boolean metUntyped() {
        return metUntyped;
    }

    void needTypes() {
        metUntyped = true;
    }

    Registry migrations() {
        return Objects.requireNonNullElseGet(migrations, Registry::new);
    }

    /** The {@link PreMigrationValues} of the prefab at a link, once it has been read. */
    Value formerValues(String link) {
        return formerValues.getOrDefault(pathOf(link), ValueTrees.EMPTY);
    }

    Schema known() {
        return known;
    }

    /** As {@link #known}, after the classes that these types stand for have been looked for. */
    Schema knownFor(Schema stored) {
        Registry registry = migrations;
        if (registry == null) {
            return known;
        }
        stored.types().forEach(type -> StoredClassFinder.find(registry, type));
        return new ComponentNormalizer(known).or(registry.schema()).schema();
    }

    boolean isLenient() {
        return lenient;
    }

    /** The text of each file that was read, by its path. */
    Value.Struct texts() {
        Value.Struct.Builder texts = Value.struct();
        sources.forEach((path, bytes) -> {
            try {
                texts.put(path, DecodedText.of(bytes).toString());
            } catch (DecodedText.NotTextException notText) {
                // Whoever reads the bundle must find it broken too.
                texts.put(path, "not text");
            }
        });
        return texts.build();
    }

    /** The embedded prefabs that have no file, which a save of the scene would lose. */
    public List<String> onlyCarried() {
        return carried.stream()
                .filter(path -> FileLinks.isAbsolute(path) || files.read(path, LoadLimits.current()) == null)
                .toList();
    }

    void carry(String link, PrefabTemplate template) {
        carried.add(pathOf(link));
        metUntyped |= template.nodes().stream()
                .flatMap(node -> node.components().keySet().stream())
                .anyMatch(type -> template.types().find(type) == null);
        found.putIfAbsent(pathOf(link), new Found(PrefabLink.Base.of(template), List.of(), Set.of(), null, false));
    }

    void carry(String link, String text) {
        carried.add(pathOf(link));
        sources.putIfAbsent(pathOf(link), text.getBytes(StandardCharsets.UTF_8));
        sizes.remove(pathOf(link));
    }

    private String pathOf(String link) {
        return FileLinks.join(reading.isEmpty() ? "" : reading.get(reading.size() - 1), link);
    }

    /** The prefab at a link; null if it, or one in it, is missing or cannot be used. */
    public @Nullable PrefabTemplate wholeTemplate(String link) {
        try {
            PrefabTemplate template = find(link, LoadLimits.current()).base().template();
            return template.incomplete() ? null : template;
        } catch (EcsException unusable) {
            return null;
        }
    }

    /** Follows a link in the file that is being read. Refuses a prefab that contains itself, or is too large. */
    Found find(String link, LoadLimits limits) {
        String path = pathOf(link);
        if (reading.contains(path)) {
            List<String> chain = reading.subList(reading.indexOf(path), reading.size());
            throw new EcsException(
                    Reason.CYCLE, "a prefab cannot contain itself: " + String.join(" > ", chain) + " > " + path);
        }
        // This also ends a cycle that links in the file system hide.
        if (reading.size() >= ResourceLimit.PREFAB_DEPTH.value()) {
            throw new EcsException(Reason.TOO_LARGE, ResourceLimit.PREFAB_DEPTH.refusal("the prefab " + path));
        }
        Found prefab = found.get(path);
        if (prefab == null) {
            reading.add(path);
            try {
                prefab = open(path, limits);
            } finally {
                reading.remove(reading.size() - 1);
            }
            found.put(path, prefab);
        }
        return prefab;
    }

    /**
     * Counts the entities that an instance of a prefab expands to, without creating any: thirty small files that each
     * hold the next twice expand to a billion. Errors in a file are left for {@link #find} to report.
     */
    long size(String link, LoadLimits limits) {
        String path = pathOf(link);
        Found made = found.get(path);
        if (made != null) {
            return made.base().template().nodes().size();
        }
        Long size = sizes.get(path);
        if (size == null && !reading.contains(path) && reading.size() < ResourceLimit.PREFAB_DEPTH.value()) {
            reading.add(path);
            try {
                size = count(path, limits);
            } finally {
                reading.remove(reading.size() - 1);
            }
            sizes.put(path, size);
        }
        return size == null ? 1 : size;
    }

    private long count(String path, LoadLimits limits) {
        List<String> links;
        try {
            byte[] bytes = FileLinks.isAbsolute(path) ? null : source(path, limits);
            if (bytes == null) {
                return 1;
            }
            ProblemCollector unheard = new ProblemCollector(path);
            links = SceneSyntax.parse(SceneText.decode(bytes, unheard), limits, unheard).entries.stream()
                    .map(SceneSyntax.Entry::prefab)
                    .toList();
        } catch (UncheckedIOException | EcsException unusable) {
            return 1;
        }
        long count = 0;
        for (String link : links) {
            count = Math.min(1L << Integer.SIZE, count + (link.isEmpty() ? 1 : size(link, limits)));
        }
        return Math.max(1, count);
    }

    private byte @Nullable [] source(String path, LoadLimits limits) {
        if (!sources.containsKey(path) && !absent.contains(path)) {
            byte[] bytes = files.read(path, limits);
            if (bytes == null) {
                absent.add(path);
            } else {
                sources.put(path, bytes);
            }
        }
        return sources.get(path);
    }

    private Found open(String path, LoadLimits limits) {
        if (FileLinks.isAbsolute(path)) {
            return Found.missing("the prefab " + path + " is not opened: its path must be relative", false);
        }
        ProblemCollector problems = new ProblemCollector(path);
        try {
            byte[] bytes = source(path, limits);
            if (bytes == null) {
                return Found.missing(
                        "the prefab " + path + " is missing; "
                                + (files == Files.UNRESOLVED
                                        ? "a stream has no folder, so give it a resolver with linkedBy"
                                        : "restore the file, or correct the path"),
                        false);
            }

            PrefabTemplate template = template(bytes, limits, problems);
            return new Found(
                    PrefabLink.Base.of(template),
                    problems.list().stream().map(ArchiveProblem::toString).toList(),
                    problems.list().stream()
                            .filter(ArchiveProblem::isLoss)
                            .map(ArchiveProblem::toString)
                            .collect(Collectors.toSet()),
                    Objects.toString(problems.firstGap(), null),
                    false);
        } catch (UncheckedIOException | EcsException e) {
            if (e instanceof EcsException refusal
                    && Set.of(Reason.CYCLE, Reason.TOO_LARGE).contains(refusal.reason())) {
                throw e;
            }
            return Found.missing("the prefab cannot be used: " + e.getMessage(), true);
        }
    }

    /** Reads a scene as a prefab. Refuses one that has an error. */
    public PrefabTemplate template(byte[] bytes, LoadLimits limits, ProblemCollector problems) {
        ParsedArchive parsed = SceneReader.read(bytes, null, limits, problems, this);
        Archive archive = parsed.archive();
        UnresolvedConflicts.report(parsed, problems);
        problems.refuseErrors();
        ArchiveRows rows = archive.rows();
        ComponentNormalizer normalizer = new ComponentNormalizer(archive.types()).or(known);
        List<Map<String, Value>> components = new ArrayList<>();
        Arrays.stream(rows.parents()).forEach(parent -> components.add(new HashMap<>()));
        boolean incomplete = false;
        Map<String, PrefabLink.Base> nested = new HashMap<>();
        Map<String, PrefabLink> instances = new HashMap<>();
        for (ComponentTable table : archive.pools()) {
            String type = table.type().name();
            for (int cell = 0; cell < table.size(); cell++) {
                int row = table.rows()[cell];
                if (type.equals(TypeNames.PREFAB_INSTANCE)) {
                    PrefabLink link = PrefabLink.of(table.value(cell), nested);
                    incomplete |= link != null && link.template().incomplete();
                    if (link != null && link.isFile() && !link.template().isPlaceholder()) {
                        instances.put(id(rows, row), link);
                    }
                } else if (!PrefabLink.OWN_TYPES.contains(type)) {
                    metUntyped |= table.type().form() == TypeDef.Form.UNTYPED;
                    Value value = normalizer.rewriteReferences(
                            normalizer.fullName(type),
                            table.value(cell),
                            id -> key(archive, row, id, problems),
                            UnaryOperator.identity());
                    components.get(row).put(type, value);
                }
            }
        }
        List<PrefabNode> nodes = new ArrayList<>();
        for (int row : rows.preorder()) {
            int parent = rows.parents()[row] - 1;
            nodes.add(new PrefabNode(
                    id(rows, row), parent < 0 ? null : id(rows, parent), rows.names()[row], components.get(row)));
        }
        return withNested(PrefabTemplate.ofFile(nodes, archive.types(), incomplete), instances, archive.extras());
    }

    /** Adds what is known of the instances in a prefab, which are given by id. */
    private PrefabTemplate withNested(PrefabTemplate whole, Map<String, PrefabLink> instances, Value.Struct extras) {
        Map<String, String> roots = new HashMap<>();
        Value.Struct.Builder former = Value.struct();
        instances.forEach((id, link) -> {
            PrefabTemplate nested = link.template();
            UnaryOperator<String> idOf = inner -> inner.equals(nested.root()) ? id : id + "/" + inner;
            nested.nestedRoots().forEach((inner, root) -> roots.put(idOf.apply(inner), root));
            roots.put(id, nested.root());
            former.putAll(PreMigrationValues.inherited(formerValues(link.path()), nested, idOf, whole));
        });
        formerValues.put(
                reading.isEmpty() ? "" : reading.get(reading.size() - 1),
                former.putAll(PreMigrationValues.struct(extras.get(PreMigrationValues.KEY)))
                        .build());
        return new PrefabTemplate(whole.nodes(), whole.types(), whole.holder(), whole.incomplete(), roots);
    }

    private static Value key(Archive archive, int row, String id, ProblemCollector problems) {
        int link = archive.links().of(id);
        if (link > 0 && link <= archive.rows().count()) {
            return new Value.Ref(PrefabNode.inner(id));
        }
        problems.loss(
                () -> ProblemCollector.Position.UNKNOWN,
                archive.rows().describe(row),
                "dangling reference: no entity has the id " + Value.of(id) + "; loaded as null");
        return Value.ofNull();
    }

    private static String id(ArchiveRows rows, int row) {
        return Objects.requireNonNull(rows.origins()[row]).id();
    }
}
