package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.objects.ObjectFieldAddress;
import dev.espalier.ecs.internal.inspect.objects.ObjectFieldAddress.Reading;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;

/** Detects the changes to a field of any object, such as a system's or the camera's. */
final class ObjectChangeDetector extends ChangeDetector {
    private static final Reading NOWHERE = new Reading(Value.ofNull(), null);

    private final ObjectFieldAddress address;
    private final StoreHooks hooks = newHooks(false, (owner, field) -> stored());
    private Reading last;

    /** Refuses a path that leads nowhere now. If it does so later, its value is null. */
    ObjectChangeDetector(Context context, int maxListed, ObjectFieldAddress address) {
        super(context, maxListed);
        this.address = address;
        var unused = address.read(context.world(), context.classes(), (owner, field) -> {});
        last = read();
    }

    private Reading read() {
        try {
            return address.read(context.world(), context.classes(), hooks::add);
        } catch (EcsException gone) {
            return NOWHERE;
        } finally {
            hooks.focus();
        }
    }

    private void stored() {
        if (isGameRunning()) {
            compareAtStore(() -> compare(false));
        }
    }

    @Override
    void compare(boolean edit) {
        Reading now = read();
        if (now.differsFrom(last) && count()) {
            list(
                    BreakpointTrigger.Kind.CHANGED,
                    new DetectedChange.Place(
                            HandleBits.NONE,
                            null,
                            address.root(),
                            address.path().toString()),
                    last.value(),
                    now.value());
        }
        last = now;
    }
}
