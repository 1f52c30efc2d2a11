package dev.espalier.ecs.tracking;

import dev.espalier.ecs.View;
import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The memberships of a world's observed views. A view's subscribers share one, so that enters and leaves pair up. */
final class ViewMembershipRegistry implements WorldExtensions.Listener {
    private final Map<ViewMatcher, ViewMembership> followed = new LinkedHashMap<>();

    /** The view's membership, which lasts until its last connection is closed. */
    static ViewMembership of(View<?, ?> view) {
        LocalWorld world = WorldInternals.inside(view);
        Map<ViewMatcher, ViewMembership> followed =
                world.extensions().get(ViewMembershipRegistry.class, same -> new ViewMembershipRegistry()).followed;
        ViewMatcher matcher = WorldInternals.matcher(view);
        ViewMembership known = followed.get(matcher);
        if (known == null) {
            known = new ViewMembership(world, matcher, () -> followed.remove(matcher));
            followed.put(matcher, known);
        }
        return known;
    }

    @Override
    public void frameEnded() {
        List.copyOf(followed.values()).forEach(ViewMembership::catchUp);
    }
}
