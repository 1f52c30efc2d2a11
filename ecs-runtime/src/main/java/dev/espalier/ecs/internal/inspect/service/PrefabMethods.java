package dev.espalier.ecs.internal.inspect.service;

import static dev.espalier.ecs.internal.inspect.service.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.SNAPSHOT;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.service.RpcParam.optional;
import static dev.espalier.ecs.internal.inspect.service.RpcParam.required;

import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.instance.PrefabCalls;
import dev.espalier.ecs.internal.inspect.service.RpcParam.Shape;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.function.Function;

/** The rows of {@link RpcMethodTable} for prefab instances. */
final class PrefabMethods {
    private static final RpcParam ENTITY = required("entity", Shape.TEXT, "An instance, or any entity in one.");
    private static final RpcParam PART = optional("part", Shape.TEXT, "Only the entity with this inner id.");
    private static final RpcParam KIND =
            optional("kind", Shape.TEXT, "Only overrides of this kind, as they are listed.");
    private static final RpcParam COMPONENT = optional("component", Shape.TEXT, "Only this component.");
    private static final RpcParam PATH = optional("path", Shape.TEXT, "Only this field of the component.");
    private static final RpcParam SCENE =
            optional("scene", Shape.TEXT, "The URI that paths are relative to, for entities that came from no file.");

    static final List<RpcMethod> ALL = List.of(
            look(
                    "prefab.list",
                    "The prefab files that have instances.",
                    PrefabCalls::list,
                    Value.items(List.of()),
                    SCENE),
            look(
                    "prefab.overrides",
                    "How an instance differs from its prefab.",
                    PrefabCalls::overrides,
                    Value.ofNull(),
                    ENTITY,
                    SCENE),
            row(
                    "prefab.revert",
                    WRITE,
                    "Takes overrides back, and returns the edits that undo that.",
                    PrefabCalls::revert,
                    ENTITY,
                    PART,
                    KIND,
                    COMPONENT,
                    PATH),
            row("prefab.detach", WRITE, "Turns an instance into plain entities.", PrefabCalls::detach, ENTITY),
            row(
                    "prefab.extract",
                    SNAPSHOT,
                    "Gives overrides in the form in which a client writes them into the prefab.",
                    PrefabCalls::extract,
                    ENTITY,
                    PART,
                    KIND,
                    COMPONENT,
                    PATH,
                    SCENE),
            row(
                    "prefab.refresh",
                    WRITE,
                    "Makes instances follow their changed prefab files.",
                    PrefabCalls::refresh,
                    required("files", Shape.OBJECT, "Each prefab's text, by its URI, which is never opened."),
                    optional("applied", Shape.OBJECT, "The result of prefab.extract that the files now hold."),
                    SCENE),
            row(
                    "prefab.link",
                    WRITE,
                    "Turns the entities that a prefab was saved from into an instance of it.",
                    PrefabCalls::link,
                    required("entities", Shape.TEXTS, "The subtrees that were saved."),
                    required("source", Shape.TEXT, "The prefab's URI, which is never opened."),
                    required("text", Shape.TEXT, "The prefab's text."),
                    SCENE));

    private PrefabMethods() {}

    /** A read, which makes no pool in a world that has no instance, and so also answers in any other engine. */
    private static RpcMethod look(
            String name, String summary, Function<PrefabCalls, Value> call, Value none, RpcParam... params) {
        return RpcMethod.of(
                name,
                READ,
                summary,
                in -> new SingleStepJob(world -> world.pools().stream()
                                .anyMatch(pool ->
                                        pool.size() > 0 && pool.type().name().equals(PrefabLink.INSTANCE))
                        ? call.apply(new PrefabCalls(world, in.params()))
                        : none),
                params);
    }

    private static RpcMethod row(
            String name, MethodEffect effect, String summary, Function<PrefabCalls, Value> call, RpcParam... params) {
        return RpcMethod.of(
                name,
                effect,
                summary,
                in -> new SingleStepJob(world -> call.apply(new PrefabCalls(world, in.params()))),
                params);
    }
}
