package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectChild;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectGet;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPage;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSummary;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.PageOrProblem;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads several pages. One that fails has a problem in its place. */
final class ObjectPagesJob implements InspectionJob<List<PageOrProblem>> {
    private final GameClasses classes;
    private final List<OnePage> pages;
    private final Map<String, String> refusals;
    private final List<PageOrProblem> read = new ArrayList<>();

    /** @param refusals the problem of each root that is known to lead nowhere */
    ObjectPagesJob(GameClasses classes, List<ObjectGet> calls, Map<String, String> refusals) {
        this.classes = classes;
        this.refusals = refusals;
        pages = calls.stream().map(call -> new OnePage(classes, call)).toList();
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        ObjectLocator locator = new ObjectLocator(world, classes);
        while (read.size() < pages.size()) {
            OnePage page = pages.get(read.size());
            try {
                String refusal = refusals.get(page.call.root());
                if (refusal != null) {
                    read.add(new PageOrProblem(null, refusal));
                } else if (page.read(locator, deadline)) {
                    read.add(new PageOrProblem(page.finish(), ""));
                }
            } catch (EcsException | ValueException e) {
                read.add(new PageOrProblem(null, String.valueOf(e.getMessage())));
            }
            if (System.nanoTime() - deadline > 0) {
                break;
            }
        }
        return read.size() == pages.size();
    }

    @Override
    public List<PageOrProblem> finish() {
        return read;
    }

    /** Takes a page's places at once, and describes them as the budget allows, since new classes are slow to reflect on. */
    static final class OnePage implements InspectionJob<ObjectPage> {
        private static final int DEFAULT_LIMIT = 100;
        private static final int MAX_LIMIT = 1000;

        private final GameClasses classes;
        private final ObjectGet call;
        private final FieldPath path;
        private final List<ObjectChild> children = new ArrayList<>();
        private final Map<String, String> names = new TreeMap<>();
        private List<ObjectPlace> places = List.of();
        private @Nullable ObjectSummary summary;

        OnePage(GameClasses classes, ObjectGet call) {
            this.classes = classes;
            this.call = call;
            path = Objects.requireNonNullElse(call.path(), FieldPath.root());
        }

        @Override
        public boolean step(WorldAccess world, long deadline) {
            return read(new ObjectLocator(world, classes), deadline);
        }

        private boolean read(ObjectLocator locator, long deadline) {
            try {
                if (summary == null) {
                    ObjectPlace place = locator.find(call.root(), path);
                    summary = describe(locator, place);
                    places = locator.partsOf(place)
                            .page(
                                    Math.max(0, Objects.requireNonNullElse(call.offset(), 0)),
                                    Math.max(
                                            0,
                                            Math.min(
                                                    MAX_LIMIT,
                                                    Objects.requireNonNullElse(call.limit(), DEFAULT_LIMIT))));
                }
                while (children.size() < places.size()) {
                    ObjectPlace next = places.get(children.size());
                    children.add(new ObjectChild(next.name(), next.below(path), describe(locator, next)));
                    if (System.nanoTime() - deadline > 0) {
                        break;
                    }
                }
            } catch (ConcurrentModificationException e) {
                throw new EcsException(
                        EcsException.Reason.ILLEGAL_STATE, "another of the game's threads is changing this collection");
            }
            return children.size() == places.size();
        }

        private ObjectSummary describe(ObjectLocator locator, ObjectPlace place) {
            ObjectSummary described = new ObjectDescriber(locator).describe(place);
            HeapBudget.charge(ValueSize.ofTree(described.value()));
            if (described.value() instanceof Value.Ref reference) {
                long entity = HandleBits.parse(reference.target());
                if (locator.world().entities().isAlive(entity)) {
                    names.put(
                            reference.target(),
                            Objects.requireNonNullElse(locator.world().tree().name(entity), reference.target()));
                }
            }
            return described;
        }

        @Override
        public ObjectPage finish() {
            return new ObjectPage(Objects.requireNonNull(summary), children, names);
        }
    }
}
