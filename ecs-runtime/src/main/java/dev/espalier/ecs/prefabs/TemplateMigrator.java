package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.instance.Instance;
import dev.espalier.ecs.internal.instance.Instances;
import dev.espalier.ecs.internal.local.Extensions;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.local.Wired;
import dev.espalier.ecs.internal.prefab.Dialect;
import dev.espalier.ecs.internal.prefab.LinkUpgrade;
import dev.espalier.ecs.internal.prefab.Node;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Migrates instances' templates and inherited asset paths when a class becomes known after the load. */
record TemplateMigrator(LocalWorld world, Store roots) implements Extensions.Listener {
    static final class Attach implements Wired.Wiring {
        @Override
        public void attach(LocalWorld world, Store roots) {
            world.extensions().get(TemplateMigrator.class, inside -> new TemplateMigrator(inside, roots));
        }
    }

    @Override
    public void converted(Schema before) {
        LinkUpgrade upgrade = new LinkUpgrade(before, world.schema(), world.registry());
        for (int slot : roots.slots()) {
            Value old = roots.binding().read(Objects.requireNonNull(roots.find(slot)), FieldPath.root());
            Value next = upgrade.apply(old);
            if (!next.equals(old)) {
                roots.put(slot, roots.binding().decode(next, null));
            }
        }
        Dialect now = new Dialect(world.schema());
        List<String> described = before.types().stream()
                .filter(type -> type.form() == TypeDef.Form.UNTYPED)
                .map(TypeDef::name)
                .filter(name -> now.isStruct(now.fullName(name)))
                .toList();
        if (!described.isEmpty()) {
            new Instances(world).all().forEach(instance -> described.forEach(type -> rebase(instance, type, now)));
        }
    }

    /** Only now is it known which texts of a hand-written prefab are asset paths, which are relative to its own file. */
    private void rebase(Instance instance, String stored, Dialect now) {
        String type = now.fullName(stored);
        PoolAccess pool = world.pool(Objects.requireNonNull(now.find(type)));
        for (Node node : instance.link().template().nodes()) {
            Value written = node.components().get(stored);
            Long part = instance.parts().entities().get(node.id());
            if (written != null && part != null && pool.has(part)) {
                Map<FieldPath, Value> texts = new HashMap<>();
                Trees.walk(now.canonical(type, written), texts::put);
                Map<FieldPath, Value> actual = new HashMap<>();
                Trees.walk(pool.read(part), actual::put);
                Trees.walk(
                        now.canonical(type, now.respell(type, written, Value.Ref::new, instance.link()::assetPath)),
                        (path, rebased) -> {
                            if (rebased instanceof Value.Text
                                    && !rebased.equals(texts.get(path))
                                    && Objects.equals(texts.get(path), actual.get(path))) {
                                pool.write(part, path, rebased);
                            }
                        });
            }
        }
    }
}
