package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.internal.local.Extensions;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.local.Wired;
import dev.espalier.ecs.internal.prefab.LinkUpgrade;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.Objects;

/** Migrates the instances' templates when a class turns up after the load, as the instances' own components are. */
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
    }
}
