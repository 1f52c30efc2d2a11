package dev.espalier.ecs;

import dev.espalier.reflect.annotation.Opaque;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A system's entry in its world's schedule. Systems run by {@link #order} number, then as they were added, except where
 * {@link #after} and {@link #before} say otherwise. A system that they name must be added by the next dispatch or
 * tick, while one that they give by class need never be. One that would close a cycle is refused.
 */
@Opaque
public final class ScheduledSystem {
    record Handler(ScheduledSystem system, Class<?> type, Consumer<Object> action, LastRun lastRun) {}

    /** The stamp at which a handler last returned. */
    static final class LastRun {
        long stamp;
    }

    final WorldSystem system;
    final List<Handler> handlers = new ArrayList<>();
    final List<Field> unfilled = new ArrayList<>();
    int order;
    boolean preInitialised;
    boolean initialised;
    boolean removed;
    boolean ranThisFrame;

    /** Whether the inspector set this system to run while paused; null leaves that to the feature. */
    @Nullable
    Boolean whilePaused;

    private final Systems systems;
    private final String name;
    private final List<Predicate<ScheduledSystem>> earlier = new ArrayList<>();
    private final List<Predicate<ScheduledSystem>> later = new ArrayList<>();
    private @Nullable Feature feature;
    private boolean enabled = true;

    ScheduledSystem(Systems systems, String name, WorldSystem system) {
        this.systems = systems;
        this.name = name;
        this.system = system;
    }

    /** The name it was added under, or its class's simple name. */
    public String name() {
        return name;
    }

    /** Lower numbers run first; the default is 0. */
    public ScheduledSystem order(int number) {
        order = number;
        systems.reorder(() -> {});
        return this;
    }

    public ScheduledSystem after(String systemName) {
        systems.expect(this, systemName);
        return constrain(earlier, other -> other.name.equals(systemName));
    }

    public ScheduledSystem after(Class<? extends WorldSystem> type) {
        return constrain(earlier, other -> other != this && type.isInstance(other.system));
    }

    public ScheduledSystem before(String systemName) {
        systems.expect(this, systemName);
        return constrain(later, other -> other.name.equals(systemName));
    }

    public ScheduledSystem before(Class<? extends WorldSystem> type) {
        return constrain(later, other -> other != this && type.isInstance(other.system));
    }

    /** Makes the system part of the {@linkplain Systems#feature feature} of this name, and of no other. */
    public ScheduledSystem inFeature(String featureName) {
        feature = systems.feature(featureName);
        return this;
    }

    /** Whether the system itself is enabled. Its feature is enabled separately. */
    public boolean isEnabled() {
        return enabled;
    }

    public ScheduledSystem setEnabled(boolean enabled) {
        this.enabled = enabled;
        return this;
    }

    /** Takes the system out of its world, and calls its {@link WorldSystem#destroy}. */
    public void remove() {
        systems.remove(this);
    }

    @Override
    public String toString() {
        return name;
    }

    @Nullable
    Feature feature() {
        return feature;
    }

    boolean mayRun(boolean paused) {
        return enabled
                && !removed
                && unfilled.isEmpty()
                && (feature == null || feature.isEnabled())
                && (!paused || runsWhilePaused());
    }

    boolean runsWhilePaused() {
        return whilePaused != null ? whilePaused : feature != null && feature.runsWhilePaused();
    }

    boolean mustFollow(ScheduledSystem other) {
        return earlier.stream().anyMatch(rule -> rule.test(other))
                || other.later.stream().anyMatch(rule -> rule.test(this));
    }

    boolean isConstrained() {
        return !earlier.isEmpty() || !later.isEmpty();
    }

    void listen(Class<?> type, Consumer<Object> action) {
        handlers.add(new Handler(this, type, action, new LastRun()));
        systems.forgetSchedules();
    }

    private ScheduledSystem constrain(List<Predicate<ScheduledSystem>> rules, Predicate<ScheduledSystem> rule) {
        rules.add(rule);
        systems.reorder(() -> rules.remove(rule));
        return this;
    }
}
