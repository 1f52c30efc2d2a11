package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.RelationPairData;
import dev.espalier.ecs.internal.archive.scene.SceneSyntax.Entry;
import dev.espalier.ecs.internal.archive.scene.SceneSyntax.Member;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverlay;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride.Kind;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.feature.prefabs.SharedOverrides;
import dev.espalier.reflect.internal.io.HeapSpace;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Replaces each prefab instance among a scene's entries by the entities that it stands for. */
final class PrefabExpander {
    private static final Set<String> OWN_KEYS = Set.of("name", "prefab", "overrides", "removed");

    /** The approximate memory that an inherited entity with no components takes while a file is read. */
    private static final int BYTES_PER_ENTITY = 1024;

    private final SceneText text;
    private Schema types;
    private final PrefabFinder finder;
    private final LoadLimits limits;
    private final ProblemCollector problems;
    private final List<Entry> out = new ArrayList<>();
    private final InheritedIds ids;
    private final Map<String, NormalizedPrefab> byPath = new HashMap<>();
    private final Map<String, TypeDef> inherited = new HashMap<>();
    private final IdentityHashMap<Schema, Set<String>> inheritedFrom = new IdentityHashMap<>();
    private final Map<String, List<String>> orders = new HashMap<>();
    /** A prefab in the form that this scene's instances start from. */
    private record NormalizedPrefab(
            ComponentNormalizer normalizer, Map<String, PrefabNode> nodes, OverrideFieldResolver fields) {}

    PrefabExpander(
            SceneText text,
            Schema types,
            InheritedIds ids,
            PrefabFinder finder,
            LoadLimits limits,
            ProblemCollector problems) {
        this.ids = ids;
        this.text = text;
        this.types = types;
        this.finder = finder;
        this.limits = limits;
        this.problems = problems;
    }

    /** The scene's own types, which are the game's if its values had to be migrated to match a prefab's. */
    Schema ownTypes() {
        return types;
    }

    /** Changes the list in place, and returns the scene's types with those that its instances inherit. */
    Schema expand(List<Entry> entries, List<Member> globals) {
        checkSize(entries);
        Map<String, PrefabLink.Base> found = new LinkedHashMap<>();
        List<Entry> instances =
                entries.stream().filter(entry -> !entry.prefab().isEmpty()).toList();
        instances.forEach(entry -> found.put(entry.prefab(), find(entry, entry.prefab())));
        PrefabVersionAligner versions = new PrefabVersionAligner(types, found, finder);
        for (Entry entry : instances) {
            PrefabTemplate template = versions.base(entry.prefab()).template();
            ids.addAliases(entry.text("id"), template.root(), rootChange(entry, template));
        }
        entries.forEach(entry -> update(entry, versions));
        update(globals, "globals", versions);
        for (Entry entry : entries) {
            Member prefab = entry.member("prefab");
            if (prefab.value().isNull()) {
                out.add(entry);
            } else if (entry.prefab().isEmpty()) {
                problems.error(
                        () -> text.position(prefab.offset()), entry.describe(), "prefab: expected a file's path");
                out.add(entry);
            } else {
                expand(entry, versions);
            }
            if (out.size() > limits.entities()) {
                throw problems.fatal(
                        EcsException.Reason.TOO_LARGE, text.position(entry.offset()), limits.tooManyEntities());
            }
        }
        types = versions.types();
        rescueOrphans();
        applyOrders();
        entries.clear();
        entries.addAll(out);
        return Schema.of(Stream.concat(inherited.values().stream(), types.types().stream())
                .toList());
    }

    private void checkSize(List<Entry> entries) {
        long size = 0;
        for (Entry entry : entries) {
            size += entry.prefab().isEmpty() ? 1 : finder.size(entry.prefab(), limits);
            if (size > limits.entities() || HeapSpace.cannotHold(size, BYTES_PER_ENTITY)) {
                String refusal = size > limits.entities() ? limits.tooManyEntities() : HeapSpace.refusal("the file");
                throw problems.fatal(
                        EcsException.Reason.TOO_LARGE,
                        text.position(entry.offset()),
                        "with the entities of its prefabs, " + refusal);
            }
        }
    }

    private void warn(Entry entry, String key, String message) {
        problems.warning(() -> text.position(entry.member(key).offset()), entry.describe(), message);
    }

    private void loss(Entry entry, String key, String message) {
        problems.loss(() -> text.position(entry.member(key).offset()), entry.describe(), message);
    }

    private void gap(Entry entry, String key, String message) {
        problems.gap(() -> text.position(entry.member(key).offset()), entry.describe(), message);
    }

    /** The inner id that the instance's root had when the scene was saved, as far as is known. */
    private static String savedRoot(Entry entry, PrefabTemplate template) {
        return !template.isPlaceholder() && entry.member(PrefabRootChange.KEY).value() instanceof Value.Text root
                ? root.value()
                : template.root();
    }

    private static PrefabRootChange rootChange(Entry entry, PrefabTemplate template) {
        return new PrefabRootChange(
                template,
                savedRoot(entry, template),
                PrefabRootChange.readRoots(
                        entry.member(PrefabRootChange.NESTED_KEY).value()));
    }

    /**
     * An instance's key as stored on its root. Information about a saved root is kept only until that root is known.
     */
    private static Member settled(Member member, PrefabTemplate template) {
        if (member.key().equals(PrefabRootChange.NESTED_KEY)) {
            Map<String, String> roots = PrefabRootChange.readRoots(member.value());
            roots.keySet()
                    .removeIf(id ->
                            !template.incomplete() || template.nestedRoots().containsKey(id));
            return new Member(member.key(), PrefabRootChange.writeRoots(roots), member.offset());
        }
        return member.key().equals(PrefabRootChange.KEY) && !template.isPlaceholder()
                ? new Member(member.key(), Value.of(template.root()), member.offset())
                : member;
    }

    /** Brings an entry's own values up to date with the prefabs. An instance's overrides follow later. */
    private void update(Entry entry, PrefabVersionAligner versions) {
        if (ids.isAlias(entry.text("parent"))) {
            entry.setParent(ids.current(entry.text("parent")));
        }
        if (entry.prefab().isEmpty()) {
            update(entry.components(), entry.describe(), versions);
        }
    }

    private void update(List<Member> components, String owner, PrefabVersionAligner versions) {
        components.replaceAll(member -> {
            String type = member.key().split("#", 2)[0];
            return new Member(member.key(), aliased(type, member.value()), member.offset());
        });
        versions.migrate(
                components,
                (member, fault) -> problems.error(
                        () -> text.position(member.offset(), fault.path()),
                        owner,
                        ValueTrees.place(member.key(), fault.path()) + ": " + fault.problem()));
    }

    /** Returns the value unchanged, with its formatting, unless a reference in it has to change. */
    private Value aliased(String type, Value value) {
        boolean[] changed = {false};
        ComponentNormalizer known =
                types.find(type) != null ? new ComponentNormalizer(types) : new ComponentNormalizer(finder.known());
        Value next = known.rewriteReferences(
                known.fullName(type),
                value,
                target -> {
                    changed[0] |= ids.isAlias(target);
                    return new Value.Ref(ids.current(target));
                },
                UnaryOperator.identity());
        return changed[0] ? next : value;
    }

    private void expand(Entry entry, PrefabVersionAligner versions) {
        String id = entry.text("id");
        String path = entry.prefab();
        PrefabLink.Base base = versions.base(path);
        String refusal = versions.refusal(path);
        if (refusal != null) {
            gap(entry, "prefab", refusal);
        }
        boolean incomplete = base.template().incomplete();
        if (incomplete) {
            base = PrefabLink.Base.of(base.template().withStandIns(ids.mentionedIn(id)));
        }
        PrefabLink link = PrefabLink.toFile(path, base);
        NormalizedPrefab prefab = incomplete ? normalize(link) : byPath.computeIfAbsent(path, first -> normalize(link));
        ComponentNormalizer normalizer = prefab.normalizer();
        String root = link.template().root();
        String saved = savedRoot(entry, link.template());
        List<PrefabOverride> changes = changes(entry, normalizer, saved, root);
        try {
            changes = versions.migrate(path, changes);
        } catch (ValueException e) {
            problems.error(() -> text.position(entry.member("overrides").offset()), entry.describe(), e.problem());
        }
        changes = rootChange(entry, link.template()).apply(normalizer, prefab.nodes(), changes).stream()
                .map(change -> withPrefabFieldName(entry, prefab, change))
                .toList();
        PrefabOverlay overlay = new PrefabOverlay(normalizer, prefab.nodes(), incomplete, changes);
        if (!incomplete) {
            overlay.unused().forEach(change -> warn(entry, "overrides", unused(change, normalizer)));
            warnOfDangling(entry, changes, overlay);
        }
        UnaryOperator<String> idOf = key -> !PrefabNode.isInner(key)
                ? (PrefabNode.isOuter(key) ? PrefabNode.bare(key) : key)
                : PrefabNode.bare(key).equals(root) ? id : id + "/" + PrefabNode.bare(key);
        Function<String, Value> refs =
                key -> PrefabNode.isInner(key) && !overlay.nodes().containsKey(PrefabNode.bare(key))
                        ? Value.ofNull()
                        : new Value.Ref(idOf.apply(key));
        int at = entry.offset();
        for (PrefabNode node : overlay.nodes().values()) {
            List<Member> members = new ArrayList<>(List.of(new Member("name", Value.of(node.name()), at)));
            List<Member> components = new ArrayList<>();
            if (node.parent() == null) {
                entry.members().stream()
                        .filter(member -> !OWN_KEYS.contains(member.key()))
                        .map(member -> settled(member, link.template()))
                        .forEach(members::add);
                components.add(new Member(
                        TypeNames.PREFAB_INSTANCE, link.holding(overlay.held()).toValue(), at));
            } else {
                members.add(new Member("id", Value.of(idOf.apply(PrefabNode.inner(node.id()))), at));
                members.add(new Member("parent", Value.of(idOf.apply(PrefabNode.inner(node.parent()))), at));
                components.add(new Member(TypeNames.PREFAB_PART, PrefabLink.part(node.id()), at));
            }
            node.components().forEach((type, value) -> {
                if (ValueTrees.depth(value) > limits.nesting()) {
                    throw problems.fatal(
                            EcsException.Reason.TOO_LARGE, text.position(at), type + ": " + limits.tooDeep());
                }
                inherit(link.template().types(), type);
                if (type.equals(TypeNames.RELATION_PAIRS)) {
                    RelationPairData.types(Stream.of(value), link.template().types())
                            .forEach(data -> inherit(link.template().types(), data.name()));
                }
                components.add(new Member(
                        type, normalizer.rewriteReferences(type, value, refs, UnaryOperator.identity()), at));
            });
            out.add(new Entry(at, members, components));
        }
        overlay.orders()
                .forEach((part, children) -> orders.put(
                        idOf.apply(PrefabNode.inner(part)),
                        children.stream().map(idOf).toList()));
    }

    /** Returns a field override under the name that the prefab has for it. */
    private PrefabOverride withPrefabFieldName(Entry entry, NormalizedPrefab prefab, PrefabOverride change) {
        PrefabNode node = change.kind() == Kind.FIELD ? prefab.nodes().get(change.part()) : null;
        Value inherited = node == null ? null : node.components().get(change.component());
        if (inherited == null
                || ValueTrees.at(inherited, change.path()) != null
                || SharedOverrides.valuesOf(prefab.normalizer(), prefab.nodes())
                                .locate(PrefabNode.inner(change.part()), change.component(), change.path())
                                .value()
                        != null) {
            return change;
        }
        finder.needTypes();
        FieldPath path = prefab.fields().resolve(change, inherited);
        if (ValueTrees.at(inherited, path) == null) {
            prefab.fields()
                    .checkRename(
                            change,
                            rename -> gap(
                                    entry,
                                    "overrides",
                                    "the override of "
                                            + ValueTrees.place(
                                                    prefab.normalizer().shortName(change.component()), change.path())
                                            + ": " + rename.problem()));
        }
        return new PrefabOverride(change.kind(), change.part(), change.component(), path, change.value());
    }

    /** Warns of an override that refers to a part which its instance lacks. A held override keeps its reference. */
    private void warnOfDangling(Entry entry, List<PrefabOverride> changes, PrefabOverlay overlay) {
        Set<PrefabOverride> unused = new HashSet<>(overlay.unused());
        for (PrefabOverride change : changes) {
            if (!change.component().isEmpty() && !unused.contains(change)) {
                ValueTrees.eachTarget(change.value(), key -> {
                    if (PrefabNode.isInner(key) && !overlay.nodes().containsKey(PrefabNode.bare(key))) {
                        loss(
                                entry,
                                "overrides",
                                "dangling reference: the instance has no part " + Value.of(PrefabNode.bare(key))
                                        + "; loaded as null");
                    }
                });
            }
        }
    }

    private PrefabLink.Base find(Entry entry, String path) {
        int offset = entry.member("prefab").offset();
        PrefabFinder.Found found;
        try {
            found = finder.find(path, limits);
        } catch (EcsException e) {
            throw problems.fatal(e.reason(), text.position(offset), e.getMessage());
        }
        for (String fault : found.faults()) {
            if (found.broken() && !finder.isLenient()) {
                problems.error(() -> text.position(offset), entry.describe(), fault);
            } else if (fault.equals(found.gap())) {
                gap(entry, "prefab", fault);
            } else if (found.losses().contains(fault)) {
                loss(entry, "prefab", fault);
            } else {
                warn(entry, "prefab", fault);
            }
        }
        return found.base();
    }

    private NormalizedPrefab normalize(PrefabLink link) {
        // The prefab's own types come first, so that the load sees its values as they were written.
        ComponentNormalizer normalizer =
                new ComponentNormalizer(link.template().types()).or(types).or(finder.known());
        return new NormalizedPrefab(
                normalizer,
                normalizer.nodes(link.template(), Value.Ref::new, link::assetPath),
                new OverrideFieldResolver(types, new ComponentNormalizer(finder.known()).or(normalizer.schema())));
    }

    private void inherit(Schema from, String name) {
        TypeDef type =
                inheritedFrom.computeIfAbsent(from, first -> new HashSet<>()).add(name) ? from.find(name) : null;
        if (type != null) {
            ArchiveTypes.reachable(from, List.of(type))
                    .forEach(each -> inherited.merge(each.name(), each, (first, other) -> first.withSubtypesOf(other)));
        }
    }

    /** @param saved the inner id of the root that the entry was written for */
    private List<PrefabOverride> changes(Entry entry, ComponentNormalizer normalizer, String saved, String root) {
        List<PrefabOverride> changes = new ArrayList<>(read(entry, "overrides", OverrideSyntax::overrides));
        changes.addAll(read(entry, "removed", OverrideSyntax::removed));
        changes.addAll(read(
                entry, "name", name -> List.of(PrefabOverride.of(Kind.NAME, saved, Value.of(name.asText())))));
        entry.components()
                .forEach(own -> changes.add(PrefabOverride.of(Kind.COMPONENT, saved, own.key(), own.value())));
        changes.removeIf(change -> Set.of(TypeNames.PREFAB_INSTANCE, TypeNames.PREFAB_PART)
                .contains(normalizer.fullName(change.component())));
        String id = entry.text("id");
        Function<String, Value> keys = target -> new Value.Ref(
                target.equals(id)
                        ? PrefabNode.inner(root)
                        : id.equals(ids.ownerOf(target))
                                ? PrefabNode.inner(target.substring(id.length() + 1))
                                : PrefabNode.outer(target));
        ComponentNormalizer own = new ComponentNormalizer(types);

        return changes.stream()
                .map(change -> change.component().isEmpty()
                        ? change
                        : change.withComponent(normalizer.fullName(own.fullName(change.component()))))
                // An order lists whole instances, whichever part is their root.
                .map(change -> change.mapRefs(
                        target -> keys.apply(change.kind() == Kind.ORDER ? target : ids.current(target))))
                .toList();
    }

    private List<PrefabOverride> read(Entry entry, String key, Function<Value, List<PrefabOverride>> reader) {
        Member member = entry.member(key);
        try {
            return member.value().isNull()
                    ? List.of()
                    : reader.apply(member.value()).stream()
                            .map(PrefabOverride::checked)
                            .toList();
        } catch (ValueException e) {
            problems.error(
                    () -> text.position(member.offset(), e.path()),
                    entry.describe(),
                    ValueTrees.place(key, e.path()) + ": " + e.problem());
            return List.of();
        }
    }

    private static String unused(PrefabOverride change, ComponentNormalizer normalizer) {
        String what = change.component().isEmpty()
                ? change.kind().text()
                : ValueTrees.place(normalizer.shortName(change.component()), change.path());
        return "the prefab has no place for the override of " + what + " on " + Value.of(change.part())
                + "; it is kept until it is reverted";
    }

    /** An entity that was added under a part stays in the instance when the prefab drops that part. */
    private void rescueOrphans() {
        Set<String> present = new HashSet<>();
        out.forEach(entry -> present.add(entry.text("id")));
        for (Entry entry : out) {
            String parent = entry.text("parent");
            String owner = present.contains(parent) ? null : ids.ownerOf(parent);
            if (owner != null) {
                loss(
                        entry,
                        "parent",
                        "the prefab no longer has its parent " + Value.of(parent) + "; put under " + Value.of(owner));
                entry.setParent(owner);
            }
        }
    }

    private void applyOrders() {
        Map<String, List<Integer>> places = new HashMap<>();
        for (int at = 0; at < out.size() && !orders.isEmpty(); at++) {
            places.computeIfAbsent(out.get(at).text("parent"), first -> new ArrayList<>())
                    .add(at);
        }
        orders.forEach((parent, order) -> {
            List<Integer> its = Objects.requireNonNullElse(places.get(parent), List.of());
            List<Entry> children = new ArrayList<>(its.stream().map(out::get).toList());
            PrefabOverlay.reorder(children, child -> child.text("id"), order);
            for (int i = 0; i < its.size(); i++) {
                out.set(its.get(i), children.get(i));
            }
        });
    }
}
