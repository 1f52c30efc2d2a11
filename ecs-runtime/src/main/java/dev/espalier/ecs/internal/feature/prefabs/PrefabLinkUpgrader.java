package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Migrates the templates that instances carry along with the instances' components, or every migrated field would look
 * overridden. Not thread-safe.
 */
public final class PrefabLinkUpgrader {
    private record Upgraded(ComponentUpgrader upgrade, PrefabLink.Base base) {}

    private final Schema around;
    private final Schema game;
    private final Registry registry;
    private final Map<String, PrefabLink.Base> bases = new HashMap<>();
    private final Map<String, Upgraded> done = new HashMap<>();

    /** @param around the types that the instances were saved under, which is all that a prefab in the world has */
    public PrefabLinkUpgrader(Schema around, Schema game, Registry registry) {
        this.around = around;
        this.game = game;
        this.registry = registry;
    }

    /**
     * Takes and returns a {@code PrefabInstance}. What cannot be migrated stays, for the entities' own load to report.
     */
    public Value apply(Value component) {
        PrefabLink link = PrefabLink.of(component, bases);
        if (link == null) {
            return component;
        }
        try {
            Upgraded next = done.computeIfAbsent(link.base().text(), first -> upgrade(link));
            List<PrefabOverride> held = link.held().isEmpty() ? link.held() : held(link, next);
            return next.base().text().equals(link.base().text()) && held.equals(link.held())
                    ? component
                    : component
                            .asStruct()
                            .with("base", Value.of(next.base().text()))
                            .with(
                                    "held",
                                    new PrefabLink(link.path(), link.prefab(), next.base(), held, link.links())
                                            .toValue()
                                            .asStruct()
                                            .get("held"));
        } catch (ValueException reportedElsewhere) {
            return component;
        }
    }

    private Upgraded upgrade(PrefabLink link) {
        PrefabTemplate old = link.template();
        ComponentUpgrader upgrade = new ComponentUpgrader(link.isFile() ? old.types() : around, game, registry);
        PrefabTemplate next = upgrade.apply(old, ComponentUpgrader.KEEP_RENAMES);
        return new Upgraded(upgrade, next.equals(old) ? link.base() : PrefabLink.Base.of(next));
    }

    private List<PrefabOverride> held(PrefabLink link, Upgraded next) {
        ComponentUpgrader upgrade = new ComponentUpgrader(around, game, registry);
        return !upgrade.migrates()
                ? link.held()
                : new OverrideUpgrader(upgrade, new OverrideUpgrader.Inherited() {
                            @Override
                            public @Nullable Value before(String part, TypeDef type) {
                                return next.upgrade().migrates(type.name())
                                        ? link.template().component(part, type.name())
                                        : null;
                            }

                            @Override
                            public @Nullable Value now(String part, String type) {
                                return next.base().template().component(part, type);
                            }
                        })
                        .apply(link.held());
    }
}
