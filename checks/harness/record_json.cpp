#include "harness/record_json.hpp"

#include <boost/json/value_from.hpp>

#include "harness/suite.hpp"

namespace qproof::checks {
namespace {

using boost::json::value_from;
using front::Array;
using front::Json;
using front::Object;
using front::or_null;

Json margin_json(const std::optional<Margin>& worst) {
  if (!worst) return {};
  return Object{{"relation", worst->relation},
                {"left", worst->left},
                {"right", worst->right},
                {"margin", worst->margin}};
}

Object panel_json(const Panel& panel) {
  Array series;
  for (const auto& [style, label, rows] : panel.series) {
    series.push_back(
        Object{{"style", style}, {"label", label}, {"rows", value_from(rows)}});
  }
  const Axes& axes = panel.axes;
  return {{"title", axes.title},
          {"x", axes.x},
          {"y", axes.y},
          {"log_x", axes.log_x},
          {"log_y", axes.log_y},
          {"equal_aspect", axes.equal_aspect},
          {"x_range", value_from(axes.x_range)},
          {"y_range", value_from(axes.y_range)},
          {"series", series}};
}

}  // namespace

Object summary_json(const Record& record) {
  Array claims;
  for (const Finding& claim : record.claims) {
    claims.push_back(Object{{"text", claim.text},
                            {"kind", word_for(claim.kind)},
                            {"passed", !claim.witness},
                            {"cases", claim.cases},
                            {"false_alarm", claim.false_alarm},
                            {"on_users_model", claim.on_users_model},
                            {"worst", margin_json(claim.worst)},
                            {"witness", or_null(claim.witness)}});
  }
  Array twins;
  for (const Finding& twin : record.twins) {
    twins.push_back(Object{{"name", twin.text},
                           {"refuted", twin.witness.has_value()},
                           {"cases", twin.cases},
                           {"false_alarm", twin.false_alarm},
                           {"witness", or_null(twin.witness)}});
  }
  return {{"label", record.label},
          {"kind", word_for(weakest_kind(record))},
          {"only_step", or_null(record.only_step)},
          {"passed", record.faults.empty()},
          {"faults", value_from(record.faults)},
          {"cases", cases(record)},
          {"false_alarm", false_alarm(record)},
          {"seed", record.seed},
          {"seconds", record.seconds},
          {"claims", claims},
          {"twins", twins}};
}

Object full_json(const Record& record) {
  Object figures;
  for (const auto& [name, figure] : record.figures) {
    Array panels;
    for (const Panel& panel : figure.panels) panels.push_back(panel_json(panel));
    figures[name] = Object{{"panels", panels}};
  }
  Object json = summary_json(record);
  json["measures"] = value_from(record.measures);
  json["tables"] = value_from(record.tables);
  json["figures"] = figures;
  return json;
}

}  // namespace qproof::checks
