package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLinkUpgrader;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.instance.InstanceFinder;
import dev.espalier.ecs.internal.feature.prefabs.instance.LiveInstance;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;

/** Migrates instances' templates and inherited asset paths when a class becomes known after the load. */
record TemplateMigrator(LocalWorld world, ComponentStore roots) implements WorldExtensions.Listener {
    static final class Attach implements PoolSetup.Initializer {
        @Override
        public void attach(LocalWorld world, ComponentStore roots) {
            world.extensions().get(TemplateMigrator.class, inside -> new TemplateMigrator(inside, roots));
        }
    }

    @Override
    public void converted(Schema before) {
        PrefabLinkUpgrader upgrade = new PrefabLinkUpgrader(before, world.schema(), world.registry());
        for (int slot : roots.slots()) {
            Value old = roots.binding().read(Objects.requireNonNull(roots.find(slot)), FieldPath.root());
            Value next = upgrade.apply(old);
            if (!next.equals(old)) {
                roots.put(slot, roots.binding().decode(next, null));
            }
        }
        ComponentNormalizer now = new ComponentNormalizer(world.schema());
        List<String> described = before.types().stream()
                .filter(type -> type.form() == TypeDef.Form.UNTYPED)
                .map(TypeDef::name)
                .filter(name -> now.isStruct(now.fullName(name)))
                .toList();
        if (!described.isEmpty()) {
            new InstanceFinder(world).all().forEach(instance -> described.forEach(type -> rebase(instance, type, now)));
        }
    }

    /** Resolves a hand-written prefab's asset paths against its file, now that the class tells which fields hold them. */
    private void rebase(LiveInstance instance, String stored, ComponentNormalizer now) {
        String type = now.fullName(stored);
        PoolAccess pool = world.pool(Objects.requireNonNull(now.find(type)));
        for (PrefabNode node : instance.link().template().nodes()) {
            Value written = node.components().get(stored);
            Long part = instance.parts().entities().get(node.id());
            if (written != null && part != null && pool.has(part)) {
                Value texts = now.canonical(type, written);
                Value actual = pool.read(part);
                ValueTrees.walk(
                        now.canonical(
                                type, now.rewriteReferences(type, written, Value.Ref::new, instance.link()::assetPath)),
                        (path, rebased) -> {
                            if (rebased instanceof Value.Text
                                    && !rebased.equals(ValueTrees.at(texts, path))
                                    && Objects.equals(ValueTrees.at(texts, path), ValueTrees.at(actual, path))) {
                                pool.write(part, path, rebased);
                            }
                        });
            }
        }
    }
}
