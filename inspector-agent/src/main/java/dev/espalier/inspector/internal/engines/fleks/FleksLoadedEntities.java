package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.World;
import dev.espalier.inspector.internal.engines.common.LoadedEntityTracker;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tracks entities by their versions. Where ids are bare, an entity is the same while it has one of its components. */
public final class FleksLoadedEntities implements LoadedEntityTracker {
    private final WeakReference<World> world;

    public FleksLoadedEntities(World world) {
        this.world = new WeakReference<>(world);
    }

    @Override
    public Supplier<@Nullable Object> track(Object tracked) {
        Entity entity = (Entity) tracked;
        List<WeakReference<Object>> first = FleksEntityCalls.BARE_IDS
                ? componentsOf(entity).map(WeakReference::new).toList()
                : List.of();
        return () -> {
            World own = world.get();
            boolean same = own != null
                    && FleksEntityCalls.contains(own.getEntityService().getEntityProvider(), entity)
                    && (first.isEmpty()
                            || componentsOf(entity)
                                    .anyMatch(it -> first.stream().anyMatch(old -> old.refersTo(it))));
            return same ? entity : null;
        };
    }

    private Stream<Object> componentsOf(Entity entity) {
        return Stream.ofNullable(world.get())
                .flatMap(own -> Arrays.stream(
                        (Object[]) own.getComponentService().getHoldersBag().getValues()))
                .flatMap(each -> Stream.ofNullable(
                        each instanceof ComponentsHolder<?> holder
                                ? FleksPool.componentIn(holder, entity.getId())
                                : null));
    }
}
