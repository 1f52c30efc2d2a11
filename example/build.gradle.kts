plugins {
    application
}

repositories {
    mavenLocal { content { includeGroup("dev.espalier") } }
    mavenCentral()
}

dependencies {
    implementation("dev.espalier:reflection:0.1.0")
    implementation("dev.espalier:ecs-runtime:0.1.0")
    testImplementation("dev.espalier:inspector-agent:0.1.0")
}

application {
    mainClass = "example.Main"
}

tasks.register<JavaExec>("develop") {
    classpath = sourceSets.test.get().runtimeClasspath
    mainClass = "example.Develop"
}

tasks.withType<JavaCompile> {
    options.release = 17
}

tasks.test {
    failOnNoDiscoveredTests = false // src/test holds only Develop
}
