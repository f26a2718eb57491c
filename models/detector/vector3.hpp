#pragma once

#include <cmath>

namespace trigsim {

struct Vector3 {
  double x = 0;
  double y = 0;
  double z = 0;

  static Vector3 cylindrical(double radius, double phi, double z) {
    return {radius * std::cos(phi), radius * std::sin(phi), z};
  }

  Vector3 operator+(const Vector3& other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector3 operator-(const Vector3& other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vector3 operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  bool operator==(const Vector3&) const = default;

  double dot(const Vector3& other) const { return x * other.x + y * other.y + z * other.z; }
  Vector3 cross(const Vector3& other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  double length() const { return std::sqrt(dot(*this)); }
  double transverse() const { return std::sqrt(x * x + y * y); }
  Vector3 unit() const { return *this * (1 / length()); }
};

}  // namespace trigsim
