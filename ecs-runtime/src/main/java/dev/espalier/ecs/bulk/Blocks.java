package dev.espalier.ecs.bulk;

import dev.espalier.ecs.View;
import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.annotation.Opaque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A view, a {@link Block} at a time and always in slot order. Make it once and keep it: a pass allocates nothing. */
@Opaque
public final class Blocks {
    private final LocalWorld world;
    private final ViewMatcher matcher;
    private final Block block;
    private final ViewScan.Reader closer = this::close;
    private @Nullable ViewScan scan;

    private Blocks(LocalWorld world, ViewMatcher matcher) {
        this.world = world;
        this.matcher = matcher;
        this.block = new Block(world.slots(), matcher);
    }

    public static Blocks of(View<?, ?> view) {
        return new Blocks(WorldInternals.inside(view), WorldInternals.matcher(view));
    }

    /** Visits each block, under the rules of iterating the view. */
    public void each(Consumer<? super Block> action) {
        if (scan != null) {
            new Blocks(world, matcher).each(action);
            return;
        }
        scan = world.scans().begin(matcher, ViewScan.Order.BY_SLOT, null, closer);
        try {
            block.visit(scan, action);
        } finally {
            close();
        }
    }

    private void close() {
        if (scan != null) {
            world.scans().end(scan);
            scan = null;
        }
    }
}
