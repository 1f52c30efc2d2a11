package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportFrameCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request for what a {@link ViewportFrame} should hold in addition to the standard components.
 *
 * @param position the game's own positions to send as dots
 * @param moving unless empty, the frame has just these, their ancestors, and the descendants of those with no position
 * @param hosts the frame also has these, with their ancestors
 */
public record ViewportRequest(
        @Nullable PositionFields position,
        ViewportMapping mapping,
        boolean arrows,
        List<Long> moving,
        List<Long> hosts) {
    public static ViewportRequest dots(@Nullable PositionFields position) {
        return new ViewportRequest(position, ViewportMapping.NONE, false, List.of(), List.of());
    }

    public ViewportFrameCall params() {
        return new ViewportFrameCall(
                PositionFields.toValue(position), MappedFieldProbes.probesFor(mapping), arrows, moving, hosts);
    }

    public RpcCall<ViewportFrame> call() {
        return params().map(frame -> ViewportFrame.decode(frame, mapping));
    }
}
