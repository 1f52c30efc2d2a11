package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.archive.scene.SceneSyntax.Entry;
import dev.espalier.ecs.internal.archive.scene.SceneSyntax.Member;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.reflect.internal.values.ValueTrees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the ids of the form {@code instance/part}, by which a scene names the entities that its instances inherit. */
final class InheritedIds {
    private final List<Entry> entries;
    private final List<Member> globals;
    private final Set<String> written = new HashSet<>();
    private final Set<String> instances = new HashSet<>();

    /** Maps an id that the scene may use to the entity's current id, after a prefab's root has changed. */
    private final Map<String, String> aliases = new HashMap<>();

    private @Nullable Map<String, List<String>> mentions;

    InheritedIds(List<Entry> entries, List<Member> globals) {
        this.entries = entries;
        this.globals = globals;
        for (Entry entry : entries) {
            written.add(entry.text("id"));
            if (!entry.member("prefab").value().isNull()) {
                instances.add(entry.text("id"));
            }
        }
    }

    /** Records the ids that an instance's parts had before the roots of its prefab changed. */
    void addAliases(String id, String root, PrefabRootChange roots) {
        UnaryOperator<String> idOf = inner -> inner.equals(root) ? id : id + "/" + inner;
        Map<String, String> promoted = new HashMap<>(roots.promoted());
        promoted.put(root, root);
        promoted.forEach((alias, inner) -> {
            if (!written.contains(id + "/" + alias)) {
                aliases.put(id + "/" + alias, idOf.apply(inner));
            }
        });
        roots.demoted().forEach((former, part) -> aliases.put(idOf.apply(former), idOf.apply(part)));
    }

    boolean isAlias(String id) {
        return aliases.containsKey(id);
    }

    String current(String id) {
        return aliases.getOrDefault(id, id);
    }

    /** The instance whose part an id names, if no entry has that id. */
    @Nullable
    String ownerOf(String id) {
        for (int slash = written.contains(id) ? -1 : id.lastIndexOf('/');
                slash >= 0;
                slash = id.lastIndexOf('/', slash - 1)) {
            if (instances.contains(id.substring(0, slash))) {
                return id.substring(0, slash);
            }
        }
        return null;
    }

    /** The inner ids of an instance that the scene's parents and references name. */
    List<String> mentionedIn(String instance) {
        if (mentions == null) {
            Map<String, List<String>> found = new HashMap<>();
            Consumer<String> note = id -> {
                String owner = ownerOf(id);
                if (owner != null) {
                    found.computeIfAbsent(owner, first -> new ArrayList<>()).add(id.substring(owner.length() + 1));
                }
            };
            entries.forEach(entry -> note.accept(entry.text("parent")));
            entries.stream()
                    .flatMap(entry -> Stream.concat(entry.members().stream(), entry.components().stream()))
                    .forEach(member -> ValueTrees.eachTarget(member.value(), note));
            globals.forEach(global -> ValueTrees.eachTarget(global.value(), note));
            mentions = found;
        }
        return mentions.getOrDefault(instance, List.of());
    }
}
