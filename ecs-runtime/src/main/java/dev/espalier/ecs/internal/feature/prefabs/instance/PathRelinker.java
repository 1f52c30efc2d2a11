package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Updates a world's paths after a file or folder has moved. It opens no file.
 */
public final class PathRelinker {
    private final WorldAccess world;
    private final InstanceFinder instances;
    private final ComponentNormalizer normalizer;
    private final String from;
    private final String to;
    private final @Nullable URI scene;
    private final Map<String, String> images;
    private final String amongAssets;
    private final Map<String, PrefabLink.Base> bases = new HashMap<>();

    /**
     * Each place is a URI.
     *
     * @param scene the file of entities that came from none
     * @param images by type, a field whose path starts in the folder {@code assets}
     */
    public PathRelinker(
            WorldAccess world,
            String from,
            String to,
            @Nullable String scene,
            @Nullable Map<String, String> images,
            @Nullable String assets) {
        this.world = world;
        instances = new InstanceFinder(world);
        normalizer = new ComponentNormalizer(world.schema());
        this.from = pathOf(from);
        this.to = pathOf(to);
        this.scene = scene == null ? null : FileLinks.absolute(Value.of(scene));
        this.images = images == null || assets == null ? Map.of() : images;
        amongAssets = images == null || assets == null ? "" : pathOf(assets) + "/any";
    }

    /** Returns the undo. */
    public List<Edit> apply() {
        return PatchApplier.apply(world, edits()).undo();
    }

    /** How many entities are unloaded, and so keep their paths. */
    public long skipped() {
        return instances.unloaded.entities().count();
    }

    private static String pathOf(String uri) {
        URI file = FileLinks.absolute(Value.of(uri));
        if (!isLocal(file)) {
            throw ValueException.expected("a file: URI", Value.of(file.toString()));
        }
        return file.normalize().getPath().replaceFirst("/$", "");
    }

    private static boolean isLocal(URI file) {
        return "file".equalsIgnoreCase(file.getScheme()) && !file.isOpaque();
    }

    private List<Edit> edits() {
        List<Edit> edits = new ArrayList<>();
        for (PoolAccess pool : world.pools()) {
            if (holdsPaths(pool.type())) {
                pool.entities().forEach(entity -> relink(pool, entity, edits));
            }
        }
        for (PoolAccess global : world.globals()) {
            if (holdsPaths(global.type())) {
                relink(global, WorldAccess.GLOBALS, edits);
            }
        }
        return edits;
    }

    private boolean holdsPaths(TypeDef type) {
        return images.containsKey(type.name())
                || (!TypeNames.isStandard(type.name())
                        && KindQueries.mayRefer(world.schema(), new Kind.Named(type.name())))
                || ArchiveTypes.reachable(world.schema(), List.of(type)).stream()
                        .flatMap(each -> each.fields().stream())
                        .anyMatch(FieldDef::isAssetPath);
    }

    private void relink(PoolAccess pool, long entity, List<Edit> edits) {
        boolean global = entity == WorldAccess.GLOBALS;
        URI holder = global ? scene : instances.fileOf(entity, scene);
        if (holder == null || !isLocal(holder)) {
            return;
        }
        String file = holder.getPath();
        String target = global ? Edit.GLOBALS : HandleBits.text(entity);
        String type = pool.type().name();
        Value before = pool.read(entity);
        PrefabLink link = type.equals(TypeNames.PREFAB_INSTANCE) ? PrefabLink.of(before, bases) : null;
        if (link != null) {
            PrefabLink after = link.isFile() ? relinked(link, file) : link;
            if (!after.equals(link)) {
                edits.add(Edit.put(target, type, after.toValue()));
            }
            return;
        }
        Value after = relinked(normalizer, type, before, file, file);
        ValueTrees.walk(after, (place, part) -> {
            // A link is set whole, since a game's object has no field for its text.
            boolean path = LinkTarget.isLink(part)
                    || (part instanceof Value.Text && !place.steps().contains(new FieldPath.Key(ValueTrees.LINK)));
            if (path && !part.equals(place.get(before))) {
                edits.add(Edit.set(target, WorldLookup.nameOf(world.schema(), pool), place, part));
            }
        });
    }

    /** The template moves with the values that came from it, or they would turn into overrides. */
    private PrefabLink relinked(PrefabLink link, String holder) {
        String prefab = resolve(link.path(), holder);
        PrefabTemplate old = link.template();
        ComponentNormalizer known = instances.normalizer(link.base());
        List<PrefabNode> nodes = new ArrayList<>();
        for (PrefabNode node : old.nodes()) {
            Map<String, Value> components = new HashMap<>();
            node.components()
                    .forEach((type, value) ->
                            components.put(type, relinked(known, known.fullName(type), value, prefab, after(prefab))));
            nodes.add(components.equals(node.components()) ? node : node.with(components));
        }
        return new PrefabLink(
                moved(link.path(), holder, holder),
                link.prefab(),
                nodes.equals(old.nodes()) ? link.base() : PrefabLink.Base.of(old.with(nodes, old.types())),
                link.held().stream()
                        .map(change -> relinked(change, known, holder))
                        .toList(),
                link.links());
    }

    private PrefabOverride relinked(PrefabOverride change, ComponentNormalizer known, String holder) {
        Value whole = change.value();
        List<FieldPath.Step> steps = change.path().steps();
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (!(steps.get(i) instanceof FieldPath.Key key)) {
                return change;
            }
            whole = Value.struct().put(key.name(), whole).build();
        }
        return change.component().isEmpty() || change.value().isNull()
                ? change
                : change.withValue(change.path().get(relinked(known, change.component(), whole, holder, holder)));
    }

    private Value relinked(ComponentNormalizer known, String type, Value value, String oldHolder, String newHolder) {
        Value spelled = known.rewriteReferences(type, value, Value.Ref::new, path -> moved(path, oldHolder, newHolder));
        String field = images.get(type);
        if (field != null) {
            FieldPath place = FieldPath.parse(field);
            try {
                return place.set(spelled, Value.of(moved(place.get(spelled).asText(), amongAssets, amongAssets)));
            } catch (ValueException namesNoImage) {
                return spelled;
            }
        }
        return spelled;
    }

    /**
     * Rewrites a link for the move, given the path that its own file had before and the path that it has afterwards.
     */
    private String moved(String link, String oldHolder, String newHolder) {
        if (link.isEmpty() || FileLinks.isAbsolute(link)) {
            return link;
        }
        String target = after(resolve(link, oldHolder));
        return target.equals(resolve(link, newHolder))
                ? link
                : Objects.requireNonNullElse(FileLinks.linkTo(uri(target), uri(newHolder)), link);
    }

    private String after(String path) {
        return path.equals(from) || path.startsWith(from + "/") ? to + path.substring(from.length()) : path;
    }

    private static String resolve(String link, String holder) {
        return "/" + FileLinks.join(holder, link.replace('\\', '/'));
    }

    private static URI uri(String path) {
        try {
            return new URI("file", "", path, null, null);
        } catch (URISyntaxException e) {
            throw ValueException.expected("a path", Value.of(path));
        }
    }
}
