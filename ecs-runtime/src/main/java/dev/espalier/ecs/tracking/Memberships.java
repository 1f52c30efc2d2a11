package dev.espalier.ecs.tracking;

import dev.espalier.ecs.View;
import dev.espalier.ecs.internal.front.Front;
import dev.espalier.ecs.internal.local.Extensions;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.scan.Matcher;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The memberships of a world's observed views. A view's subscribers share one, so that enters and leaves pair up. */
final class Memberships implements Extensions.Listener {
    private final Map<Matcher, Membership> followed = new LinkedHashMap<>();

    /** The view's membership, which lasts until its last connection is closed. */
    static Membership of(View<?, ?> view) {
        LocalWorld world = Front.inside(view);
        Map<Matcher, Membership> followed =
                world.extensions().get(Memberships.class, same -> new Memberships()).followed;
        Matcher matcher = Front.matcher(view);
        Membership known = followed.get(matcher);
        if (known == null) {
            known = new Membership(world, matcher, () -> followed.remove(matcher));
            followed.put(matcher, known);
        }
        return known;
    }

    @Override
    public void frameEnded() {
        List.copyOf(followed.values()).forEach(Membership::catchUp);
    }
}
