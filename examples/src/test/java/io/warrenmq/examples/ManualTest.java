package io.warrenmq.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final List<String> sources = new ArrayList<>();

  @BeforeAll
  static void readSources() throws IOException {
    for (Path source : filesUnder(ROOT, ".java")) {
      sources.add(withoutSpace(Files.readString(source)));
    }
  }

  static List<Path> pages() throws IOException {
    return filesUnder(ROOT, ".md");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void eachJavaSampleIsQuotedFromCompiledCode(Path page) throws IOException {
    assertThat(matches(page, "(?s)```java(.*?)```"))
        .allMatch(
            sample -> sources.stream().anyMatch(source -> source.contains(withoutSpace(sample))));
  }

  private static List<String> matches(Path page, String pattern) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Files.readString(page))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  private static List<Path> filesUnder(Path folder, String ending) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> children = Files.list(folder)) {
      for (Path child : children.toList()) {
        String name = child.getFileName().toString();
        if (name.endsWith(ending)) {
          found.add(child);
        } else if (Files.isDirectory(child) && !name.startsWith(".") && !name.equals("target")) {
          found.addAll(filesUnder(child, ending));
        }
      }
    }
    return found;
  }

  private static String withoutSpace(String text) {
    return text.replaceAll("\\s", "");
  }
}
