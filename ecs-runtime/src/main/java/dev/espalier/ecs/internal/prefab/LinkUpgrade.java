package dev.espalier.ecs.internal.prefab;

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
public final class LinkUpgrade {
    private record Upgraded(ComponentUpgrade upgrade, Link.Base base) {}

    private final Schema around;
    private final Schema game;
    private final Registry registry;
    private final Map<String, Link.Base> bases = new HashMap<>();
    private final Map<String, Upgraded> done = new HashMap<>();

    /** @param around the types that the instances were saved under, which is all that a prefab in the world has */
    public LinkUpgrade(Schema around, Schema game, Registry registry) {
        this.around = around;
        this.game = game;
        this.registry = registry;
    }

    /**
     * Takes and returns a {@code PrefabInstance}. What cannot be migrated stays, for the entities' own load to report.
     */
    public Value apply(Value component) {
        Link link = Link.of(component, bases);
        if (link == null) {
            return component;
        }
        try {
            Upgraded next = done.computeIfAbsent(link.base().text(), first -> upgrade(link));
            List<Change> held = link.held().isEmpty() ? link.held() : held(link, next);
            return next.base().text().equals(link.base().text()) && held.equals(link.held())
                    ? component
                    : component
                            .asStruct()
                            .with("base", Value.of(next.base().text()))
                            .with(
                                    "held",
                                    new Link(link.path(), link.prefab(), next.base(), held, link.links())
                                            .toValue()
                                            .asStruct()
                                            .get("held"));
        } catch (ValueException reportedElsewhere) {
            return component;
        }
    }

    private Upgraded upgrade(Link link) {
        Template old = link.template();
        ComponentUpgrade upgrade = new ComponentUpgrade(link.isFile() ? old.types() : around, game, registry);
        Template next = upgrade.apply(old, ComponentUpgrade.KEEP_RENAMES);
        return new Upgraded(upgrade, next.equals(old) ? link.base() : Link.Base.of(next));
    }

    private List<Change> held(Link link, Upgraded next) {
        ComponentUpgrade upgrade = new ComponentUpgrade(around, game, registry);
        return !upgrade.migrates()
                ? link.held()
                : new OverrideUpgrade(upgrade, new OverrideUpgrade.Inherited() {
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
