package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.ComponentFilter;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.CallResult;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.MethodRow;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectCall;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectGet;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectMethods;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPage;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPlot;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSearch;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSet;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.PageOrProblem;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.RootRow;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.SearchResult;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.SystemQueries;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.ecs.internal.patch.GuardedChange;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the jobs of the {@code object} methods, off the game's thread. */
public record ObjectJobs(GameClasses classes) {
    public InspectionJob<List<RootRow>> roots() {
        return InspectionJob.inOneStep(world -> {
            List<RootRow> live = new ObjectLocator(world, classes).liveRoots();
            return () -> Stream.concat(live.stream(), staticRoots()).toList();
        });
    }

    private Stream<RootRow> staticRoots() {
        return classes.all().stream()
                .filter(type -> ObjectFields.staticsOf(type).stream()
                        .anyMatch(named -> !named.field().isEnumConstant()
                                && !named.key().name().equals("serialVersionUID")))
                .map(GameClasses::nameOf)
                .distinct()
                .map(name -> new RootRow(ObjectMessages.STATIC + name, name, null));
    }

    /** Looks a class up here, so that the game's thread finds it at once. Refuses one that may not be reached. */
    String prepared(String root) {
        if (root.startsWith(ObjectMessages.STATIC)) {
            var unused = ObjectFields.staticsOf(classes.find(root.substring(ObjectMessages.STATIC.length())));
        }
        return root;
    }

    public InspectionJob<ObjectPage> get(ObjectGet call) {
        var unused = prepared(call.root());
        return new ObjectPagesJob.OnePage(classes, call);
    }

    public InspectionJob<List<PageOrProblem>> pages(ObjectPages call) {
        Map<String, String> refusals = new HashMap<>();
        for (ObjectGet page : call.pages()) {
            try {
                var unused = prepared(page.root());
            } catch (EcsException e) {
                refusals.put(page.root(), String.valueOf(e.getMessage()));
            }
        }
        return new ObjectPagesJob(classes, call.pages(), refusals);
    }

    public InspectionJob<UndoResult> set(ObjectSet call) {
        Value value = call.value();
        if (value == null) {
            throw RpcMethod.of(ObjectSet.class).invalid("needs the parameter \"value\"");
        }
        String root = prepared(call.root());
        GuardedChange change = new GuardedChange();
        return InspectionJob.inOneStep(world -> {
            List<Edit> undo = change.make(world, () -> write(world, root, call.path(), value));
            return () -> {
                change.awaitNextFrame();
                return new UndoResult(undo);
            };
        });
    }

    /** Writes a place, and returns the undo. On the world's thread. */
    public List<Edit> write(WorldAccess world, String root, FieldPath path, Value value) {
        return new ObjectSetter(new ObjectLocator(world, classes)).set(root, path, value);
    }

    /** The game's own object that holds a place, or the class for a static field. On the world's thread. */
    public Object holderOf(WorldAccess world, String root, FieldPath path) {
        List<ObjectPlace> trail = new ObjectLocator(world, classes).trail(root, path);
        Object holder = world;
        for (ObjectPlace place : trail.subList(0, trail.size() - 1)) {
            Object value = Objects.requireNonNull(place.value());
            if (value instanceof ObjectParts.Statics statics) {
                holder = statics.type();
            } else if (!place.is(ObjectPlace.Trait.COPY) && !(value instanceof Record)) {
                holder = value;
            }
        }
        return holder;
    }

    public InspectionJob<CallResult> call(ObjectCall call) {
        String root = prepared(call.root());
        FieldPath path = Objects.requireNonNullElse(call.path(), FieldPath.root());
        List<Value> arguments = Objects.requireNonNullElse(call.arguments(), List.of());
        return InspectionJob.atOnce(world -> new CallResult(
                new GameMethods(new ObjectLocator(world, classes), root, path).call(call.method(), arguments)));
    }

    public InspectionJob<List<MethodRow>> methods(ObjectMethods call) {
        String root = prepared(call.root());
        return InspectionJob.inOneStep(
                world -> new GameMethods(new ObjectLocator(world, classes), root, call.path())::rows);
    }

    public InspectionJob<SearchResult> search(ObjectSearch call) {
        return new ObjectSearchJob(classes, call);
    }

    /** Reads the place of a plot anew each time. It gives null while the path leads nowhere. */
    public Function<WorldAccess, Value> sampler(ObjectPlot call) {
        String root = prepared(call.root());
        return world -> {
            ObjectLocator locator = new ObjectLocator(world, classes);
            try {
                return new ObjectDescriber(locator).valueOf(locator.find(root, call.path()));
            } catch (EcsException gone) {
                return Value.ofNull();
            }
        };
    }

    public InspectionJob<List<String>> queries(SystemQueries call) {
        return InspectionJob.atOnce(world -> {
            ObjectLocator locator = new ObjectLocator(world, classes);
            Object system = Objects.requireNonNull(locator.find(ObjectMessages.SYSTEM + call.system(), FieldPath.root())
                    .value());
            return ObjectFields.of(system.getClass()).stream()
                    .map(named -> ReflectiveFields.get(named.field(), system))
                    .filter(Objects::nonNull)
                    .map(world.loop()::filterOf)
                    .filter(Objects::nonNull)
                    .map(filter -> textOf(world, filter, true))
                    .distinct()
                    .toList();
        });
    }

    private static String textOf(WorldAccess world, ComponentFilter filter, boolean outermost) {
        if (filter instanceof ComponentFilter.Has has) {
            return QueryText.typeName(world.pools().stream()
                    .filter(pool -> pool.javaType() == has.type())
                    .map(pool -> WorldLookup.nameOf(world.schema(), pool))
                    .findFirst()
                    .orElse(GameClasses.nameOf(has.type())));
        }
        if (filter instanceof ComponentFilter.Not not) {
            return "!" + textOf(world, not.inner(), false);
        }
        ComponentFilter.Group group = (ComponentFilter.Group) filter;
        String parts = group.parts().stream()
                .map(part -> textOf(world, part, false))
                .collect(Collectors.joining(group.all() ? ", " : " || "));
        return outermost || group.parts().size() == 1 ? parts : "(" + parts + ")";
    }
}
