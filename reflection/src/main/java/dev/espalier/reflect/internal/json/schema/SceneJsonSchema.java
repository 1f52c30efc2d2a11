package dev.espalier.reflect.internal.json.schema;

import dev.espalier.reflect.internal.json.JsonPrettyPrinter;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Describes the scenes of one game in JSON Schema, draft 7, which is the newest that every IDE completes from. It takes
 * what the scene reader takes. A range is advice to the editor, and so is not checked.
 */
public final class SceneJsonSchema {
    private static final String NON_FINITE = "'^(NaN|-?Infinity)$'";

    private static final String SHARED = "{'type': 'object', 'required': ['$ref']}";
    private final Schema schema;

    private SceneJsonSchema(Schema schema) {
        this.schema = schema;
    }

    /** The text of the file. The schema should hold the standard components too, if scenes use them. */
    public static String text(Schema schema) {
        return JsonPrettyPrinter.of(new SceneJsonSchema(schema).file());
    }

    private static Value.Struct json(String singleQuoted) {
        return JsonValueReader.parse(singleQuoted.replace('\'', '"')).asStruct();
    }

    private static Value texts(Iterable<String> texts) {
        List<Value> items = new ArrayList<>();
        texts.forEach(text -> items.add(Value.of(text)));
        return Value.items(items);
    }

    private Value file() {
        Value.Struct.Builder components = Value.struct();
        Value.Struct.Builder namedGlobals = Value.struct();
        Value.Struct.Builder definitions = Value.struct();
        for (String name : List.of("SharedObjects", TypeNames.SHARED_OBJECTS)) {
            components.put(name, json("{'type': 'object'}"));
        }
        for (TypeDef type : schema.types()) {
            definitions.put(type.name(), described(definition(type), type.tooltip()));
            for (String name : names(schema.nameOf(type), type)) {
                components.put(name, reference(type));
                namedGlobals.put("^" + name.replaceAll("[\\\\^$.*+?()\\[\\]{}|]", "\\\\$0") + "#", reference(type));
            }
        }
        definitions.put("all components", json("{'type': ['object', 'null']}").with("properties", components.build()));
        definitions.put(
                "known types",
                json("{}")
                        .with(
                                "propertyNames",
                                constants(components.build().fields().keySet())));
        Value.Struct globals = json("{'type': ['object', 'null']}")
                .with("properties", components.build())
                .with("patternProperties", namedGlobals.build());
        Value.Struct keys = json("{'format': {'const': 'espalier.scene'}, 'version': {'const': 1},"
                        + " 'requires': {'type': ['array', 'null'], 'items': {'type': 'string'}},"
                        + " 'types': {'type': ['object', 'null'], 'additionalProperties': {'type': 'object', 'required': ['form']}},"
                        + " 'conflicts': {'type': ['array', 'null'], 'maxItems': 0}}")
                .with("globals", globals)
                .with("entities", json("{'type': ['array', 'null']}").with("items", entity()));
        // JSON Schema cannot look a name up in the scene's own types, so a scene that has any may use any name.
        Value.Struct known = having("components", pointer("known types"));
        Value.Struct entity = having("overrides", json("{}").with("additionalProperties", known))
                .with("allOf", Value.items(List.of(known)));
        Value.Struct onlyKnown = json("{}")
                .with("entities", json("{}").with("items", entity))
                .with(
                        "globals",
                        json("{'additionalProperties': false}")
                                .with("properties", anyValue(components.build()))
                                .with("patternProperties", anyValue(namedGlobals.build())));
        return json("{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'Espalier scene',"
                        + " 'type': 'object', 'required': ['format', 'version']}")
                .with("properties", keys)
                .with("if", having("types", pointer("known types")))
                .with("then", json("{}").with("properties", onlyKnown))
                .with("definitions", definitions.build());
    }

    private static Value.Struct entity() {
        Value.Struct id = scalar(Kind.Scalar.ENTITY);
        Value.Struct override = closed(
                json("{'name': {'type': ['string', 'null']}, 'without': {'type': 'array', 'items': {'type': 'string'}},"
                                + " 'fields': {'type': 'object', 'additionalProperties': {'type': 'object'}}}")
                        .with("parent", id)
                        .with("children", json("{'type': 'array'}").with("items", id))
                        .with("components", pointer("all components")));
        Value.Struct keys = json("{'id': {'type': 'string', 'description': 'Unique in this file'},"
                        + " 'name': {'type': ['string', 'null']},"
                        + " 'prefab': {'type': ['string', 'null'], 'description': 'The scene that this is an instance of, relative to this file'},"
                        + " 'removed': {'type': ['array', 'null'], 'items': {'type': 'string'}, 'description': 'The inner ids that it lacks'}}")
                .with("parent", described(id, "The id of another entity"))
                .with(
                        "overrides",
                        described(json("{'type': ['object', 'null']}"), "What differs from the prefab, by inner id")
                                .with("additionalProperties", override))
                .with("components", pointer("all components"));
        return json("{'type': 'object', 'required': ['id']}").with("properties", keys);
    }

    private static Value.Struct having(String key, Value.Struct rule) {
        return json("{}").with("properties", json("{}").with(key, rule));
    }

    private static Value.Struct anyValue(Value.Struct rules) {
        Value.Struct.Builder open = Value.struct();
        rules.fields().keySet().forEach(key -> open.put(key, true));
        return open.build();
    }

    /** The usual name, the full one, and each former one that still means this type. */
    private Set<String> names(String usual, TypeDef type) {
        Set<String> names = new LinkedHashSet<>(List.of(usual, type.name()));
        type.formerNames().stream()
                .flatMap(former -> Stream.of(former, former.substring(former.lastIndexOf('.') + 1)))
                .filter(former -> type.equals(schema.find(former)))
                .forEach(names::add);
        return names;
    }

    private static Value.Struct reference(TypeDef type) {
        return pointer(type.name());
    }

    private static Value.Struct pointer(String definition) {
        String token = definition.replace("~", "~0").replace("/", "~1");
        String fragment = URLEncoder.encode(token, StandardCharsets.UTF_8).replace("+", "%20");
        return Value.struct().put("$ref", "#/definitions/" + fragment).build();
    }

    private static Value.Struct closed(Value.Struct properties) {
        return json("{'type': 'object', 'additionalProperties': false}").with("properties", properties);
    }

    private static Value.Struct described(Value.Struct rule, String tooltip) {
        return tooltip.isEmpty() ? rule : rule.with("description", Value.of(tooltip));
    }

    private static Value.Struct anyOf(List<Value.Struct> rules) {
        return Value.struct().put("anyOf", Value.items(rules)).build();
    }

    private Value.Struct definition(TypeDef type) {
        return switch (type.form()) {
            case STRUCT ->
                anyOf(Stream.concat(
                                Stream.of(closed(fields(type)
                                        .with(ValueTrees.LINKS, json("{'type': 'array'}"))
                                        .with(ValueTrees.OBJECTS, json("{'type': 'object'}")))),
                                subclasses(type).stream())
                        .toList());
            case ENUM ->
                constants(Stream.concat(
                                type.constants().stream(),
                                type.toValue().get("formerConstants") instanceof Value.Struct former
                                        ? former.fields().keySet().stream()
                                        : Stream.empty())
                        .distinct()
                        .toList());
            case VALUE -> rule(type.kind());
            case UNTYPED -> json("{}");
            case ASSET -> {
                if (KindQueries.isArt(type)) {
                    yield json("{'type': ['string', 'object']}");
                }
                // A game may name its assets only once it runs.
                Value.Struct name =
                        type.constants().isEmpty() ? json("{'type': 'string'}") : constants(type.constants());
                yield anyOf(List.of(name, tagged(ValueTrees.ASSET, name)));
            }
            case SEALED -> sealed(type);
        };
    }

    private static Value.Struct constants(Iterable<String> names) {
        Value listed = texts(names);
        return listed.asList().isEmpty()
                ? json("{'not': {}}")
                : Value.struct().put("enum", listed).build();
    }

    private static Value.Struct tagged(String key, Value.Struct rule) {
        return closed(Value.struct().put(key, rule).build()).with("required", texts(List.of(key)));
    }

    private Value.Struct sealed(TypeDef type) {
        List<Value.Struct> cases = subclasses(type);
        if (type.name().equals(Object.class.getName())) {
            cases.add(json("{'type': ['string', 'number', 'boolean']}"));
        }
        return cases.isEmpty() ? json("{'type': 'object'}") : anyOf(cases);
    }

    /** The values that name their class. Only the game knows every subclass, so one with no description passes. */
    private List<Value.Struct> subclasses(TypeDef type) {
        List<Value.Struct> cases = new ArrayList<>();
        Set<String> known = new LinkedHashSet<>();
        for (String name :
                Stream.concat(type.cases().stream(), type.subtypes().stream()).toList()) {
            TypeDef option = schema.find(name);
            if (option != null) {
                Value.Struct parts = option.form() == TypeDef.Form.STRUCT
                        ? fields(option)
                        : Value.struct()
                                .put("value", orAbsent(reference(option)))
                                .build();
                Set<String> names = names(schema.caseName(type, option), option);
                known.addAll(names);
                cases.add(closed(parts.with(ValueTrees.TYPE, constants(names)))
                        .with("required", texts(List.of(ValueTrees.TYPE))));
            }
        }
        if (type.isOpen() || type.form() != TypeDef.Form.SEALED) {
            cases.add(having(ValueTrees.TYPE, json("{'type': 'string'}").with("not", constants(known)))
                    .with("type", Value.of("object"))
                    .with("required", texts(List.of(ValueTrees.TYPE))));
        }
        return cases;
    }

    private Value.Struct fields(TypeDef type) {
        Value.Struct.Builder properties = Value.struct();
        for (FieldDef field : type.fields()) {
            Value.Struct rule = described(rule(field.kind()), field.tooltip());
            Value start = field.declaredDefault();
            properties.put(field.name(), start == null ? rule : rule.with("default", start));
            field.formerNames().stream()
                    .filter(former -> type.field(former) == null)
                    .forEach(former -> properties.put(
                            former, rule.with("deprecationMessage", Value.of("It is now " + field.name()))));
        }
        return properties.build();
    }

    private Value.Struct rule(Kind kind) {
        return kind instanceof Kind.ListOf || kind instanceof Kind.SetOf || kind instanceof Kind.MapOf
                ? anyOf(List.of(bareRule(kind), json("{'type': 'object', 'required': ['$type']}"), json(SHARED)))
                : bareRule(kind);
    }

    private Value.Struct bareRule(Kind kind) {
        if (kind instanceof Kind.Scalar scalar) {
            return scalar(scalar);
        }
        if (kind instanceof Kind.OptionalOf optional) {
            return orAbsent(rule(optional.inner()));
        }
        if (kind instanceof Kind.Named named) {
            TypeDef type = schema.find(named.type());
            return type == null ? json("{}") : orAbsent(reference(type));
        }
        if (kind instanceof Kind.ListOf list) {
            return list(item(list.item()));
        }
        if (kind instanceof Kind.SetOf set) {
            return list(item(set.item())).with("uniqueItems", Value.of(set.item() instanceof Kind.Scalar));
        }
        if (kind instanceof Kind.MapOf map) {
            return map.key() == Kind.Scalar.STRING
                    ? json("{'type': ['object', 'null']}").with("additionalProperties", item(map.value()))
                    : list(json("{'type': 'array', 'minItems': 2, 'maxItems': 2}")
                            .with("items", Value.items(List.of(item(map.key()), item(map.value())))));
        }
        return orAbsent(json("{'not': {}}"));
    }

    private Value.Struct item(Kind kind) {
        return kind instanceof Kind.Scalar ? anyOf(List.of(rule(kind), json("{'type': 'null'}"))) : rule(kind);
    }

    private static Value.Struct list(Value.Struct item) {
        return json("{'type': ['array', 'null']}").with("items", item);
    }

    /** Any object may be null, or have been unreadable when it was saved. */
    private static Value.Struct orAbsent(Value.Struct rule) {
        return anyOf(List.of(rule, json("{'type': ['null', 'object'], 'required': ['$opaque']}"), json(SHARED)));
    }

    private static Value.Struct scalar(Kind.Scalar kind) {
        return switch (kind) {
            case BOOLEAN -> json("{'type': 'boolean'}");
            case BYTE -> whole(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SHORT -> whole(Short.MIN_VALUE, Short.MAX_VALUE);
            case INT -> whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case LONG -> json("{'type': ['integer', 'string'], 'pattern': '^-?[0-9]+$'}");
            case FLOAT, DOUBLE -> json("{'type': ['number', 'string'], 'pattern': " + NON_FINITE + "}");
            case CHAR -> json("{'type': 'string', 'minLength': 1, 'maxLength': 1}");
            case STRING -> json("{'type': ['string', 'null']}");
            case UUID ->
                json("{'type': ['string', 'null'], 'pattern': '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$'}");
            case ENTITY ->
                closed(
                                json(
                                        "{'$entity': {'type': ['string', 'null']}, 'dead': {'type': 'string'}, '$link': {'type': 'string', 'pattern': '.#.'}}"))
                        .with(
                                "anyOf",
                                json("{'of': [{'required': ['$entity']}, {'required': ['$link']}]}")
                                        .get("of"))
                        .with("type", texts(List.of("object", "string", "null")));
            case ANY -> json("{}");
        };
    }

    private static Value.Struct whole(long min, long max) {
        return Value.struct()
                .put("type", "integer")
                .put("minimum", min)
                .put("maximum", max)
                .build();
    }
}
